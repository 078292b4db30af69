//! Reads any text as a map, and as each string in one that has a grammar of its own.
#![no_main]

use keytick::{ActionMap, Bind, Sampler};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let with = |binding: Bind| {
        ActionMap::builder().action("stick", "WASD").action("hit", "J").action("x", binding).build()
    };
    for map in [
        ActionMap::from_toml(text),
        ActionMap::from_json(text),
        with(Bind::new(text)),
        with(Bind::motion(text, "stick", "hit")),
        with(Bind::sequence(text.split(',').collect::<Vec<&str>>())),
    ] {
        match map {
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
            Ok(map) => {
                let input = Sampler::new(map.clone());
                map.findings();
                map.actions().iter().for_each(|action| _ = input.explain(action.name()).unwrap());
            }
        }
    }
});
