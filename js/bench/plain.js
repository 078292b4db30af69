// The baseline: the mapper that a game would write for itself, on Map and Set.

export function plainMapper(map) {
  const actionsOf = new Map();
  for (const [action, codes] of Object.entries(map)) {
    for (const code of codes) actionsOf.set(code, [...(actionsOf.get(code) ?? []), action]);
  }
  const [held, down, pressed, released] = [new Set(), new Set(), new Set(), new Set()];
  const counts = new Map();
  return {
    change(code, isDown) {
      const actions = actionsOf.get(code);
      if (!actions || held.has(code) === isDown) return false;
      if (isDown) held.add(code);
      else held.delete(code);
      for (const action of actions) {
        const count = (counts.get(action) ?? 0) + (isDown ? 1 : -1);
        counts.set(action, count);
        if (isDown && count === 1) {
          down.add(action);
          pressed.add(action);
        } else if (count === 0) {
          down.delete(action);
          released.add(action);
        }
      }
      return true;
    },
    isDown: (action) => down.has(action),
    justPressed: (action) => pressed.has(action),
    justReleased: (action) => released.has(action),
    clearEdges() {
      pressed.clear();
      released.clear();
    },
  };
}
