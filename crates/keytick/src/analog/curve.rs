use super::{Vec2, length};

/// Raises the length to a power, and keeps the direction.
pub(super) fn curve(vector: Vec2, exponent: f32) -> Vec2 {
    let length = length(vector);
    // The corner of keys with `normalize = false` is longer than 1, and stays as it is.
    if length == 0.0 || length >= 1.0 {
        return vector;
    }
    let curved = libm::powf(length, exponent);
    vector.map(|component| component / length * curved)
}
