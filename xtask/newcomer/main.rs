//! A new user's first program, which the step `package` builds outside the checkout.

use keytick::{ActionMap, Error, Event, Key, Sampler, Time};

fn main() -> Result<(), Error> {
    let mut input = Sampler::new(ActionMap::from_toml(include_str!("../controls.toml"))?);
    input.push(Event::key_down(Time::from_millis(3), Key::Space));
    input.push(Event::key_up(Time::from_millis(4), Key::Space));
    input.push(Event::key_down(Time::from_millis(5), Key::KeyW));
    input.tick(Time::from_millis(16));
    println!("jump {}, move {:?}", input.pressed("jump"), input.axis2("move"));
    Ok(())
}
