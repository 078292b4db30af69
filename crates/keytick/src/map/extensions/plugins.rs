//! Maps compose. A plugin's map is kept whole in the `plugins` section of the game's document, so it
//! goes wherever that does, and its sections are read after the game's own.

use alloc::{format, string::String, vec::Vec};

#[cfg(any(feature = "json", feature = "toml"))]
use crate::document::Document;
use crate::document::{Error, Node, Value, quote};
use crate::lists::CollectVec;
use crate::map::{ActionMap, CodeIndex, Extensions};
use crate::vocabulary::hash_name;

const MAX_PLUGINS: usize = 256;
/// The sections that a plugin adds to.
const SECTIONS: [&str; 3] = ["actions", "contexts", "touch"];

type Entries = Vec<(String, Value)>;

impl ActionMap {
    /// This map with the actions, contexts and on-screen controls of another, in place of any that
    /// were added under the same name. The error for a name that both use names both sides.
    ///
    /// ```
    /// use keytick::ActionMap;
    ///
    /// let camera = ActionMap::from_toml(r#"actions.zoom = "Mouse.Wheel""#)?;
    /// let map = ActionMap::from_toml(r#"actions.jump = "Space""#)?.with_plugin("camera", &camera)?;
    ///
    /// let edited = map.reload_text(r#"actions.jump = "J""#)?;
    /// assert!(edited.axis("zoom").is_ok());
    /// # Ok::<(), keytick::Error>(())
    /// ```
    pub fn with_plugin(&self, name: &str, plugin: &ActionMap) -> Result<ActionMap, Error> {
        if let Some((what, taken)) = self.extensions().find_clash(plugin.extensions()) {
            return Err(Error::new(format!(
                "the plugin {} and the game's map have different code for the {what} {}",
                quote(name),
                quote(taken)
            )));
        }
        let is_added =
            |entry: &&(String, Value)| SECTIONS.iter().any(|it| entry.0.eq_ignore_ascii_case(it));
        let own = entries(Some(plugin.source())).iter().filter(is_added).cloned().collect_vec();
        let mut source = self.source().clone();
        if let Some(plugins) = table(&mut source, "plugins") {
            let mut add =
                |entry: (String, Value)| match plugins.iter_mut().find(|it| it.0 == entry.0) {
                    Some(known) => *known = entry,
                    None => plugins.push(entry),
                };
            add((name.into(), Value::Table(own)));
            plugin.plugin_entries().iter().cloned().for_each(add);
        }
        self.extensions().clone().merge(plugin.extensions()).load_as(source, self.is_players())
    }

    /// The names of its plugins.
    pub fn plugins(&self) -> impl Iterator<Item = &str> {
        self.plugin_entries().iter().map(|plugin| plugin.0.as_str())
    }

    /// A new version of the game's own map, as on a hot reload, with this one's plugins, extensions
    /// and rebinds.
    pub fn reload(&self, source: Value) -> Result<ActionMap, Error> {
        Extensions::new().reload(self, source)
    }

    /// The same, with lines and columns in errors.
    #[cfg(any(feature = "json", feature = "toml"))]
    pub fn reload_document(&self, document: &Document) -> Result<ActionMap, Error> {
        self.reload(document.value().clone()).map_err(|error| {
            // A clash, or a fault in a plugin that code has added, has no line in this document.
            let mut place = error.place().clone();
            if !place.path().is_empty() && has_route(document.value(), &place.route) {
                document.locate(&mut place);
            }
            Error::at(place, error.message())
        })
    }

    /// The same, from TOML or JSON.
    #[cfg(all(feature = "json", feature = "toml"))]
    pub fn reload_text(&self, text: &str) -> Result<ActionMap, Error> {
        self.reload_document(&Document::from_text(text)?)
    }

    fn add_plugins_to(&self, mut source: Value) -> Value {
        for plugin in self.plugin_entries() {
            if let Some(plugins) = table(&mut source, "plugins")
                && plugins.iter().all(|known| known.0 != plugin.0)
            {
                plugins.push(plugin.clone());
            }
        }
        source
    }

    fn plugin_entries(&self) -> &[(String, Value)] {
        entries(section(self.source(), "plugins"))
    }
}

impl Extensions {
    /// Like [`ActionMap::reload`], for a map that may also name these.
    pub fn reload(&self, older: &ActionMap, source: Value) -> Result<ActionMap, Error> {
        let map = self.clone().merge(older.extensions()).load(older.add_plugins_to(source))?;
        match self.rebinding {
            Some(rebinding) => (rebinding.keep)(&map, older),
            None => Ok(map),
        }
    }
}

/// Whether `value` has something at the end of a place's `route`.
#[cfg(any(feature = "json", feature = "toml"))]
fn has_route(value: &Value, route: &[usize]) -> bool {
    let end = route.iter().try_fold(value, |value, &at| match value {
        Value::List(items) => items.get(at),
        _ => Some(&entries(Some(value)).get(at)?.1),
    });
    end.is_some()
}

fn entries(table: Option<&Value>) -> &[(String, Value)] {
    if let Some(Value::Table(entries)) = table { entries } else { &[] }
}

fn section<'a>(map: &'a Value, name: &str) -> Option<&'a Value> {
    Some(&entries(Some(map)).iter().find(|entry| entry.0.eq_ignore_ascii_case(name))?.1)
}

/// The entries of a section, which is added at the end if it is missing. If the map or the section is
/// no table, which the checker will refuse, there are none.
fn table<'a>(map: &'a mut Value, name: &str) -> Option<&'a mut Entries> {
    let Value::Table(sections) = map else { return None };
    let at =
        sections.iter().position(|entry| entry.0.eq_ignore_ascii_case(name)).unwrap_or_else(|| {
            sections.push((name.into(), Value::Table(Vec::new())));
            sections.len() - 1
        });
    if let Value::Table(entries) = &mut sections[at].1 { Some(entries) } else { None }
}

/// The plugins in a map's `section` of that name. The error is for a name that two sides use.
pub(in crate::map) fn list<'a>(
    root: &Node,
    section: Option<&'a Node<'a>>,
) -> Result<Vec<Node<'a>>, Error> {
    let Some(section) = section else { return Ok(Vec::new()) };
    if section.entries()?.len() > MAX_PLUGINS {
        return Err(section.error("a map has at most 256 plugins"));
    }
    let mut owners = Owners::default();
    owners.add(root.value(), None)?;
    let mut plugins: Vec<Node> = Vec::new();
    for plugin in section.entries()? {
        if plugins.iter().any(|known| known.name() == plugin.name()) {
            return Err(plugin.name_error("this is given twice"));
        }
        owners.add(plugin.value(), Some(plugin.name()))?;
        plugins.push(plugin);
    }
    Ok(plugins)
}

/// Which part of a map has each name: a plugin, or the game.
#[derive(Default)]
struct Owners<'a> {
    index: CodeIndex,
    names: Vec<(String, Option<&'a str>)>,
}

impl<'a> Owners<'a> {
    fn add(&mut self, map: &Value, owner: Option<&'a str>) -> Result<(), Error> {
        self.add_section(map, "contexts", "context", owner)?;
        self.add_section(map, "touch", "on-screen control", owner)?;
        self.add_section(map, "actions", "action", owner)?;
        let mut contexts = entries(section(map, "contexts")).iter();
        contexts.try_for_each(|(_, context)| self.add_section(context, "actions", "action", owner))
    }

    /// Adds the names in a section of `table`, each of which is a `what`.
    fn add_section(
        &mut self,
        table: &Value,
        title: &str,
        what: &str,
        owner: Option<&'a str>,
    ) -> Result<(), Error> {
        let side = |it: Option<&str>| {
            it.map_or("the game's map".into(), |it| format!("the plugin {}", quote(it)))
        };
        for (name, _) in entries(section(table, title)) {
            let key = format!("{what}{name}");
            let known = self.index.insert(hash_name(&key, false), self.names.len());
            match known.map(|at| &self.names[at]) {
                None => self.names.push((key, owner)),
                Some((known, other)) if *known == key && *other != owner => {
                    let (name, first, second) = (quote(name), side(*other), side(owner));
                    return Err(Error::new(format!(
                        "the {what} {name} is in both {first} and {second}"
                    )));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}
