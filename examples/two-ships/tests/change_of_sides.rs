//! Motions and buffers inside a simulation that GGRS rolls back, in which the fighters change sides.

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use keytick::rollback::{Layout, Packed, Unpacker};
use keytick::{ActionMap, Driver, Facing};

const FIGHTER: &str = "[actions]
    stick = 'Pad.LeftStick'
    punch = 'J'
    vault = 'K'
    fireball = { motion = '236', over = 'stick', button = 'punch', buffer = 0.1 }";

#[derive(Clone)]
struct Duel {
    frame: u32,
    inputs: [Unpacker; 2],
    swapped: bool,
    busy_until: [u32; 2],
    /// The frames on which each fighter threw a fireball.
    fireballs: [Vec<u32>; 2],
}

impl Config for Duel {
    type Input = Packed;
    type InputPredictor = PredictRepeatLast;
    type State = Duel;
    type Address = ();
}

impl Duel {
    fn advance(&mut self, packed: [Packed; 2]) {
        for (player, input) in self.inputs.iter_mut().enumerate() {
            let on_the_left = (player == 0) != self.swapped;
            input.set_facing(if on_the_left { Facing::Right } else { Facing::Left });
            input.tick(packed[player]);
            let fireball = input.named("fireball");
            if self.frame >= self.busy_until[player] && input.consume(fireball) {
                self.fireballs[player].push(self.frame);
                self.busy_until[player] = self.frame + 8;
            }
        }
        self.swapped ^= self.inputs.iter().any(|input| input.pressed("vault"));
        self.frame += 1;
    }
}

/// Plays a script for each fighter, one character a frame: a digit is a direction, and a letter a
/// tap. With `restores_input` off, a rollback wrongly leaves the unpackers as they are.
fn sync_test(scripts: [&str; 2], restores_input: bool) -> Result<[Vec<u32>; 2], GgrsError> {
    let map = ActionMap::from_toml(FIGHTER).unwrap();
    let layout = Layout::new(&map, 60).unwrap();
    let mut locals = [(); 2].map(|()| (Driver::new(map.clone()), layout.packer()));
    let inputs = [layout.unpacker(), layout.unpacker()];
    let mut duel =
        Duel { frame: 0, inputs, swapped: false, busy_until: [0; 2], fireballs: [vec![], vec![]] };
    let mut session =
        SessionBuilder::<Duel>::new().with_check_distance(7).start_synctest_session()?;

    for frame in 0..60 {
        for (player, (input, packer)) in locals.iter_mut().enumerate() {
            let step = scripts[player].chars().nth(frame).unwrap_or('5');
            match step.to_digit(10).map(|digit| [(digit - 1) % 3, (digit - 1) / 3]) {
                Some(stick) => {
                    input.stick("Pad.LeftStick", stick.map(|part| f64::from(part) - 1.0))
                }
                None => input.tap(&step.to_string()),
            };
            session.add_local_input(player, packer.pack(input.tick()))?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let checksum = duel.fireballs.iter().flatten().map(|&at| u128::from(at)).sum();
                    cell.save(frame, Some(duel.clone()), Some(checksum));
                }
                GgrsRequest::LoadGameState { cell, .. } if restores_input => {
                    duel = cell.load().unwrap();
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    duel = Duel { inputs: duel.inputs, ..cell.load().unwrap() };
                }
                GgrsRequest::AdvanceFrame { inputs } => duel.advance([inputs[0].0, inputs[1].0]),
            }
        }
    }
    Ok(duel.fireballs)
}

/// The first fighter's second fireball waits in its buffer until frame 11. Their vault, on frame 20,
/// comes in the middle of the second fighter's motion.
const SCRIPTS: [&str; 2] = [
    "236J236J555555555555K5236J55555214J", //
    "236J5214J5555555555236J55555555214J",
];

#[test]
fn motions_follow_a_change_of_sides_through_every_rollback() {
    assert_eq!(sync_test(SCRIPTS, true).unwrap(), [vec![3, 11, 34], vec![8, 22]]);
}

#[test]
fn the_sync_test_fails_if_the_unpackers_are_not_rolled_back() {
    assert!(matches!(sync_test(SCRIPTS, false), Err(GgrsError::MismatchedChecksum { .. })));
}
