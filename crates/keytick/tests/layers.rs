//! The layers of docs/architecture.md, read from the source: a module uses only those above it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// From the top down. Modules of one layer may use each other, but not in a circle.
const LAYERS: &[&[&str]] = &[
    &["document", "lists", "vocabulary"],
    &["snapshot"],
    &["source"],
    &["conditions", "processors"],
    &["map"],
    &["resolver"],
    &["sampler"],
    &["bot", "driver", "guest", "jsonl", "persist", "players", "prompts", "rollback", "tape"],
];

/// By module: the others that it uses, each with a file that does.
type Uses = BTreeMap<String, BTreeMap<String, String>>;

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn tokens(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

/// The first name of a path, or of each path in braces.
fn first_names(token: &TokenTree) -> Vec<String> {
    match token {
        TokenTree::Group(group) => {
            let paths = tokens(group.stream());
            let paths = paths.split(|token| is(Some(token), ","));
            paths.filter_map(<[_]>::first).flat_map(first_names).collect()
        }
        other => vec![other.to_string()],
    }
}

/// The names that code `depth` modules down takes from its crate's root.
fn names_from_root(code: &[TokenTree], depth: usize, names: &mut BTreeSet<String>) {
    for (at, token) in code.iter().enumerate() {
        let follows = |at: usize| is(code.get(at + 1), ":") && is(code.get(at + 2), ":");
        let supers = (at..).step_by(3).take_while(|&at| is(code.get(at), "super") && follows(at));
        match token {
            TokenTree::Group(group) => {
                let is_module = at >= 2 && is(code.get(at - 2), "mod");
                names_from_root(&tokens(group.stream()), depth + usize::from(is_module), names);
            }
            _ if is(Some(token), "crate") && follows(at) => {
                names.extend(first_names(&code[at + 3]))
            }
            _ if supers.count() == depth => names.extend(first_names(&code[at + 3 * depth])),
            _ => {}
        }
    }
}

/// Every name in the `pub use` items of a file, each with the first name of its path.
fn exports(file: &Path) -> Vec<(String, String)> {
    fn idents(code: &[TokenTree]) -> Vec<String> {
        let of = |token: &TokenTree| match token {
            TokenTree::Group(group) => idents(&tokens(group.stream())),
            TokenTree::Ident(_) => vec![token.to_string()],
            _ => Vec::from_iter(is(Some(token), "*").then(|| "*".into())),
        };
        code.iter().flat_map(of).collect()
    }
    let code = tokens(std::fs::read_to_string(file).unwrap().parse().unwrap());
    let items = code.split(|token| is(Some(token), ";"));
    let paths = items.filter_map(|item| {
        let at = item.windows(2).position(|it| is(it.first(), "pub") && is(it.get(1), "use"))?;
        Some(idents(&item[at + 2..]))
    });
    paths
        .flat_map(|path| {
            path[1..].iter().map(|it| (it.clone(), path[0].clone())).collect::<Vec<_>>()
        })
        .collect()
}

fn uses_in(source: &Path) -> Uses {
    let root = ["lib.rs", "main.rs"].map(|it| source.join(it)).into_iter().find(|it| it.exists());
    let mut homes = BTreeMap::new();
    for (name, module) in exports(&root.unwrap()) {
        match name.as_str() {
            "*" => {
                let names = exports(&source.join(&module).join("mod.rs")).into_iter();
                homes.extend(names.map(|(name, _)| (name, module.clone())));
            }
            _ => _ = homes.insert(name, module),
        }
    }
    let mut uses = Uses::new();
    let module_of = |file: &Path| {
        let first = file.strip_prefix(source).unwrap().iter().next().unwrap();
        Path::new(first).file_stem().unwrap().to_string_lossy().into_owned()
    };
    let mut all = files(source);
    all.retain(|file| !["lib", "main", "bin"].contains(&&*module_of(file)));
    homes.extend(all.iter().map(|file| (module_of(file), module_of(file))));
    for file in &all {
        let (within, mut names) = (file.strip_prefix(source).unwrap(), BTreeSet::new());
        let depth = within.iter().count() - usize::from(file.ends_with("mod.rs"));
        let code = tokens(std::fs::read_to_string(file).unwrap().parse().unwrap());
        names_from_root(&code, depth, &mut names);
        let used = names.iter().filter_map(|name| homes.get(name));
        let others = used.filter(|&home| *home != module_of(file) && homes.contains_key(home));
        let found = others.map(|home| (home.clone(), within.display().to_string()));
        uses.entry(module_of(file)).or_default().extend(found);
    }
    uses
}

/// The modules that are on a circle, or lie between two.
fn circles(uses: &Uses) -> Vec<String> {
    let mut left: BTreeSet<&String> = uses.keys().collect();
    let is_free = |left: &BTreeSet<&String>, module: &String| {
        !uses[module].keys().any(|used| left.contains(used))
            || !left.iter().any(|other| uses[*other].contains_key(module))
    };
    while let Some(free) = left.iter().copied().find(|module| is_free(&left, module)) {
        left.remove(free);
    }
    let ways = |module: &&String| {
        let within = uses[*module].iter().filter(|(used, _)| left.contains(used));
        within.map(|(used, file)| format!("{file} uses {used}")).collect::<Vec<_>>()
    };
    left.iter().flat_map(ways).collect()
}

fn uses_of_lower_layers(uses: &Uses) -> Vec<String> {
    let layer = |module: &str| {
        let found = LAYERS.iter().position(|layer| layer.contains(&module));
        found.unwrap_or_else(|| panic!("the module {module} is in no layer"))
    };
    let pairs = uses.iter().flat_map(|(module, used)| used.iter().map(move |it| (module, it)));
    let lower = pairs.filter(|(module, (used, _))| layer(used) > layer(module));
    lower.map(|(_, (used, file))| format!("{file} uses {used}")).collect()
}

fn core() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn no_module_of_the_core_uses_a_lower_layer() {
    assert_eq!(uses_of_lower_layers(&uses_in(&core())), [""; 0]);
}

#[test]
fn no_modules_of_any_crate_use_each_other_in_a_circle() {
    let crates = std::fs::read_dir(core().join("../..")).unwrap().map(|it| it.unwrap().path());
    let sources = crates.map(|it| it.join("src")).filter(|it| it.exists());
    let found: Vec<_> =
        sources.map(|it| (circles(&uses_in(&it)), it)).filter(|it| !it.0.is_empty()).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_and_a_use_of_a_lower_layer_are_found_through_the_root_s_exports() {
    let source =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("layers-{}", std::process::id()));
    std::fs::create_dir_all(source.join("sampler")).unwrap();
    for (file, code) in [
        ("lib.rs", "pub use sampler::*; pub use map::ActionMap;"),
        ("map.rs", "/// Not a use: [`crate::Tape`].\nuse crate::{Key, Sampler};"),
        ("sampler/mod.rs", "pub use inner::Sampler;"),
        ("sampler/inner.rs", "fn new(map: super::super::ActionMap) {}"),
    ] {
        std::fs::write(source.join(file), code).unwrap();
    }
    let uses = uses_in(&source);
    std::fs::remove_dir_all(source).unwrap();
    assert_eq!(uses_of_lower_layers(&uses), ["map.rs uses sampler"]);
    assert_eq!(circles(&uses).len(), 2);
}
