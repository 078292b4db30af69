//! Each component's props, with their defaults and limits.

use core::ops::RangeInclusive;

use glam::{DQuat, DVec3};
use hecs::EntityBuilder;
use keytick::Error;
use keytick::document::Node;

use super::Renderable;
use crate::{
    FlightIntent, KeyboardInput, PlayerFlightInput, ShipFlight, Transform6DOF, Velocity6DOF,
};

/// The numbers that a prop takes, and that in words. No flight within these overflows.
struct Limits(RangeInclusive<f64>, &'static str);

const ANY: Limits = Limits(-1e15..=1e15, "a number from -1e15 to 1e15");
const RATE: Limits = Limits(0.0..=1e15, "a number from 0 to 1e15");
const DEFLECTION: Limits = Limits(-1.0..=1.0, "a number from -1 to 1");
const SHARE: Limits = Limits(0.0..=1.0, "a number from 0 to 1");

impl Limits {
    fn read(&self, prop: Option<Node>, default: f64) -> Result<f64, Error> {
        prop.map_or(Ok(default), |prop| prop.number(self.0.clone(), self.1))
    }

    fn vector(&self, [x, y, z]: [Option<Node>; 3]) -> Result<DVec3, Error> {
        Ok(DVec3::new(self.read(x, 0.0)?, self.read(y, 0.0)?, self.read(z, 0.0)?))
    }
}

type Reader = for<'a> fn(&Node, &'a mut EntityBuilder) -> Result<&'a mut EntityBuilder, Error>;

const COMPONENTS: [(&str, Reader); 7] = [
    ("Transform6DOF", |node, entity| Ok(entity.add(transform(node)?))),
    ("Velocity6DOF", |node, entity| Ok(entity.add(velocity(node)?))),
    ("FlightIntent", |node, entity| Ok(entity.add(intent(node)?))),
    ("ShipFlight", |node, entity| Ok(entity.add(flight(node)?))),
    ("PlayerFlightInput", |node, entity| Ok(entity.add(pilot(node)?))),
    ("Renderable", |node, entity| Ok(entity.add(renderable(node)?))),
    ("KeyboardInput", |node, entity| node.fields("prop", []).map(|[]| entity.add(KeyboardInput))),
];

pub(super) fn read(components: &Node, entity: &mut EntityBuilder) -> Result<(), Error> {
    let given = components.fields("component", COMPONENTS.map(|(name, _)| name))?;
    for (node, (_, reader)) in given.iter().zip(COMPONENTS) {
        if let Some(node) = node {
            reader(node, entity)?;
        }
    }
    Ok(())
}

fn transform(node: &Node) -> Result<Transform6DOF, Error> {
    let [x, y, z, qx, qy, qz, qw] = node.fields("prop", ["x", "y", "z", "qx", "qy", "qz", "qw"])?;
    let rotation = ANY.vector([qx, qy, qz])?.extend(ANY.read(qw, 1.0)?).try_normalize();
    let rotation = rotation.ok_or_else(|| node.error("qx, qy, qz and qw cannot all be zero"))?;
    Ok(Transform6DOF { position: ANY.vector([x, y, z])?, rotation: DQuat::from_vec4(rotation) })
}

fn velocity(node: &Node) -> Result<Velocity6DOF, Error> {
    let [vx, vy, vz, wx, wy, wz] = node.fields("prop", ["vx", "vy", "vz", "wx", "wy", "wz"])?;
    Ok(Velocity6DOF { linear: ANY.vector([vx, vy, vz])?, angular: ANY.vector([wx, wy, wz])? })
}

fn intent(node: &Node) -> Result<FlightIntent, Error> {
    let [pitch, yaw, roll, throttle, boost] =
        node.fields("prop", ["pitch", "yaw", "roll", "throttle", "boost"])?;
    let [pitch, yaw, roll] = DEFLECTION.vector([pitch, yaw, roll])?.into();
    let throttle = SHARE.read(throttle, 0.0)?;
    let boost = boost.map_or(Ok(false), |boost| boost.flag())?;
    Ok(FlightIntent { pitch, yaw, roll, throttle, boost, nudge: DVec3::ZERO })
}

fn flight(node: &Node) -> Result<ShipFlight, Error> {
    let [thrust, turn, roll] = node.fields("prop", ["maxThrust", "turnRate", "rollRate"])?;
    let default = ShipFlight::default();
    Ok(ShipFlight {
        max_thrust: RATE.read(thrust, default.max_thrust)?,
        turn_rate: RATE.read(turn, default.turn_rate)?,
        roll_rate: RATE.read(roll, default.roll_rate)?,
    })
}

fn pilot(node: &Node) -> Result<PlayerFlightInput, Error> {
    let [rate] = node.fields("prop", ["throttleRate"])?;
    let throttle_rate = RATE.read(rate, PlayerFlightInput::default().throttle_rate)?;
    Ok(PlayerFlightInput { throttle_rate })
}

fn renderable(node: &Node) -> Result<Renderable, Error> {
    Ok(Renderable(node.entries()?.map(|prop| (prop.name().into(), prop.value().clone())).collect()))
}
