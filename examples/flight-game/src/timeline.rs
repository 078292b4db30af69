//! A flight's past, to look up by time: all of it for scrubbing, or the last moments for trails.

use std::collections::VecDeque;

use crate::Game;

/// Moments closer than this many seconds are not both kept.
const SPACING: f64 = 0.025;

/// Moments of one flight, in order. It always has at least one.
#[derive(Clone, Debug)]
pub struct Timeline(VecDeque<Game>);

impl Default for Timeline {
    fn default() -> Timeline {
        Timeline([Game::default()].into())
    }
}

impl Timeline {
    /// The latest moment.
    pub fn last(&self) -> Game {
        self.0[self.0.len() - 1]
    }

    /// Adds a later moment.
    pub fn push(&mut self, game: Game) {
        if self.0.iter().nth_back(1).is_some_and(|kept| self.last().time - kept.time < SPACING) {
            self.0.pop_back();
        }
        self.0.push_back(game);
    }

    /// Forgets all but the last `seconds`.
    pub fn keep_last(&mut self, seconds: f64) {
        let oldest = self.last().time - seconds;
        self.0.drain(..self.0.partition_point(|game| game.time < oldest));
    }

    /// The flight at `time`, or at the nearer end if that is outside it.
    pub fn at(&self, time: f64) -> Game {
        let later = self.0.partition_point(|game| game.time <= time);
        let mut game = self.0[later.saturating_sub(1)];
        if let Some(next) = self.0.get(later).filter(|_| time > game.time) {
            let share = (time - game.time) / (next.time - game.time);
            let (pose, goal) = (&mut game.ship.transform, next.ship.transform);
            pose.position = pose.position.lerp(goal.position, share);
            pose.rotation = pose.rotation.lerp(goal.rotation, share);
            let (velocity, goal) = (&mut game.ship.velocity, next.ship.velocity);
            velocity.linear = velocity.linear.lerp(goal.linear, share);
            velocity.angular = velocity.angular.lerp(goal.angular, share);
            game.chase = game.chase.lerp(next.chase, share);
            game.burn += (next.burn - game.burn) * share;
            game.lap = game.lap.map(|lap| lap + time - game.time);
            game.time = time;
        }
        game
    }
}
