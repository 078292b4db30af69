/** The colours that canvases share with the style sheet. */
export const INK = { text: '#e6ebf5', dim: '#8d99b0', line: '#283043', plate: '#323c54', accent: '#5eeab8', bad: '#ff7b86' };

const ACTION_COLORS = ['#5eeab8', '#ff8fb1', '#ffd166', '#5cc8ff', '#c79bff', '#b5e55c', '#ff9d5c', '#8ea2ff', '#f58cf0', '#ff7b86', '#5fe3e8'];

/** The colour of the action at this place in the map. */
export const actionColor = (place: number): string => ACTION_COLORS[place % ACTION_COLORS.length]!;
