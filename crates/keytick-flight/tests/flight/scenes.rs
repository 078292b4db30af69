use keytick_flight::glam::DVec3;
use keytick_flight::scene::{self, Renderable, Tags};
use keytick_flight::{PlayerFlightInput, ShipFlight, Transform6DOF, Velocity6DOF};

use crate::SOLO;

#[test]
fn props_are_read_and_the_rest_take_their_defaults() {
    let scene = scene::load(
        r#"{ "Ace": { "tags": ["player", "blue"], "components": {
            "Transform6DOF": { "y": 5, "qy": 2, "qw": 0 },
            "Velocity6DOF": { "vz": 3, "wx": -1 },
            "ShipFlight": { "turnRate": 2.5 },
            "PlayerFlightInput": {},
            "Renderable": { "shape": "spaceplane", "glbSrc": "/ships/ace.glb" }
        } } }"#,
    )
    .unwrap();
    let ace = scene.world.entity(scene.entity("Ace").unwrap()).unwrap();
    let pose = *ace.get::<&Transform6DOF>().unwrap();
    assert_eq!((pose.position, pose.forward()), (DVec3::Y * 5.0, DVec3::NEG_Z));
    let velocity = Velocity6DOF { linear: DVec3::Z * 3.0, angular: DVec3::NEG_X };
    assert_eq!(*ace.get::<&Velocity6DOF>().unwrap(), velocity);
    let flight = ShipFlight { max_thrust: 80.0, turn_rate: 2.5, roll_rate: 8.0 };
    assert_eq!(*ace.get::<&ShipFlight>().unwrap(), flight);
    assert_eq!(ace.get::<&PlayerFlightInput>().unwrap().throttle_rate, 1.4);
    assert_eq!(ace.get::<&Tags>().unwrap().0, ["player", "blue"]);
    assert_eq!(ace.get::<&Renderable>().unwrap().get("glbSrc"), Some(&"/ships/ace.glb".into()));
}

#[test]
fn a_whole_scene_has_no_problems() {
    assert_eq!(scene::load(SOLO).unwrap().problems(), [""; 0]);
}

#[test]
fn a_fault_is_an_error_with_its_place_and_cause() {
    for (right, wrong, place, cause) in [
        ("ShipFlight", "ShipFight", (8, 7), r#"component "ShipFight"; did you mean "ShipFlight""#),
        ("rollRate", "rolRate", (8, 55), r#"prop "rolRate"; did you mean "rollRate""#),
        ("tags", "tag", (4, 5), r#"did you mean "tags""#),
        ("1.4", "-1", (6, 46), "expected a number from 0"),
        ("80", "\"80\"", (8, 36), "found the text"),
        ("\"z\"", "\"qw\"", (10, 24), "cannot all be zero"),
        ("World", "Player", (3, 3), "given twice"),
    ] {
        let error = scene::load(&SOLO.replace(right, wrong)).err().unwrap();
        assert_eq!(error.place().line_column(), Some(place), "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}
