//! Asks the page where the surface is.

use keytick::source::{Fit, Layout, Rect, Surface};
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

use crate::dom::{Dom, parse_float};

/// A point of the viewport, in the pixels of `target`'s bitmap if it has one, and otherwise in CSS
/// pixels. Border, padding, `object-fit` and scaling are allowed for; rotation is not.
pub fn project(viewport: [f64; 2], target: &EventTarget) -> [f64; 2] {
    let layout = layout(&Dom::from_target(target));
    Surface::new(&layout).unwrap_or_else(|| unscaled(&layout)).bitmap_point(viewport)
}

/// What stands in for a surface with no area: one that only shifts points, and holds them all.
pub(super) fn unscaled(layout: &Layout) -> Surface {
    Surface { shown: Rect { origin: layout.bounds.origin, size: [1.0; 2] }, bitmap: [1.0; 2] }
}

pub(super) fn layout(target: &Dom) -> Layout {
    let pair = |of: &Dom, x: &str, y: &str| Some([of.number(x)?, of.number(y)?]);
    let has_area = |size: &[f64; 2]| size[0] > 0.0 && size[1] > 0.0;
    let bounds = match target.call("getBoundingClientRect", &[]).ok().and_then(Dom::of) {
        Some(rect) => Rect {
            origin: pair(&rect, "left", "top")
                .or_else(|| pair(&rect, "x", "y"))
                .unwrap_or_default(),
            size: pair(&rect, "width", "height").unwrap_or_default(),
        },
        None => Rect {
            origin: [0.0; 2],
            size: pair(target, "innerWidth", "innerHeight").unwrap_or_default(),
        },
    };
    let bitmap = pair(target, "width", "height").filter(has_area);
    let mut layout = Layout { bounds, bitmap, ..Layout::default() };
    let style = target.window().and_then(|window| window.call("getComputedStyle", &[target]).ok());
    let Some(style) = style.and_then(Dom::of) else { return layout };

    let pixels = |name: &str| number(&style.get(name));
    layout.before = [
        pixels("borderLeftWidth") + pixels("paddingLeft"),
        pixels("borderTopWidth") + pixels("paddingTop"),
    ];
    layout.after = [
        pixels("borderRightWidth") + pixels("paddingRight"),
        pixels("borderBottomWidth") + pixels("paddingBottom"),
    ];
    // The offset size is rounded, so a box within a pixel of it is taken to be untransformed.
    let differs = |size: &[f64; 2]| (0..2).any(|at| (size[at] - bounds.size[at]).abs() >= 1.0);
    layout.untransformed =
        pair(target, "offsetWidth", "offsetHeight").filter(has_area).filter(differs);
    if bitmap.is_some() {
        layout.fit = match style.text("objectFit").as_str() {
            "contain" => Fit::Contain,
            "cover" => Fit::Cover,
            "none" => Fit::None,
            "scale-down" => Fit::ScaleDown,
            _ => Fit::Fill,
        };
        layout.anchor = anchor(&style.text("objectPosition"));
    }
    layout
}

fn number(css: &JsValue) -> f64 {
    Some(parse_float(css)).filter(|number| number.is_finite()).unwrap_or(0.0)
}

/// Reads a computed `object-position`: two of `50%`, `10px` or `calc(100% - 10px)`.
fn anchor(css: &str) -> [(f64, f64); 2] {
    let mut anchor = [(0.5, 0.0); 2];
    let mut words = css.split_ascii_whitespace();
    for (share, pixels) in &mut anchor {
        let Some(word) = words.next() else { break };
        let sum = word.strip_prefix("calc(");
        let first = number(&sum.unwrap_or(word).into());
        (*share, *pixels) = if word.ends_with('%') { (first / 100.0, 0.0) } else { (0.0, first) };
        if sum.is_some() {
            let sign = if words.next() == Some("-") { -1.0 } else { 1.0 };
            *pixels += sign * number(&words.next().unwrap_or_default().into());
        }
    }
    anchor
}
