import fighter from '../../../maps/fighter.toml';
import menus from '../../../maps/menus.toml';
import platformer from '../../../maps/platformer.toml';
import shooter from '../../../maps/shooter.toml';
import tour from '../tour.toml';

export interface Preset {
  name: string;
  text: string;
  /** What a newcomer should try first. */
  hint: string;
}

export const PRESETS: [Preset, ...Preset[]] = [
  { name: 'tour', text: tour, hint: 'Press any coloured key. Tap R, then hold it.' },
  { name: 'platformer', text: platformer, hint: 'Hold A and D together: the last one wins.' },
  { name: 'shooter', text: shooter, hint: 'Lock the pointer to look around. Hold Q for the weapon wheel.' },
  { name: 'fighter', text: fighter, hint: 'Roll S, S+D, D and press J for a fireball.' },
  { name: 'menus', text: menus, hint: 'Hold an arrow to see it repeat. Switch the dialog on.' },
];
