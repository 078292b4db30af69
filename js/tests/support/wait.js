import { setTimeout as sleep } from 'node:timers/promises';

/** Tries `attempt` until it neither throws nor gives false, and returns what it gave. */
export async function eventually(attempt, patience = 20_000) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      const result = await attempt();
      if (result !== false) return result;
      throw new Error(`never true: ${attempt}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(20);
  }
}
