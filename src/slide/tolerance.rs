//! The thresholds that several files share. One that a single file needs stands in that file.

/// Unit vectors whose dot product is above this, within 0.08°, point the same way: the normals of
/// one flat face differ by less after a trip through `f32`.
pub(crate) const SAME_DIRECTION: f64 = 1.0 - 1.0e-6;

/// A wall whose normal has no more than this along up is upright, and bears no weight.
pub(crate) const LEAST_LEAN: f64 = 1.0e-3;

/// Depths in the skin, as fractions of it.
pub(crate) mod depth {
    /// A surface blocks only a path that would come nearer than this, so seams do not catch.
    pub const GRAZE: f64 = 0.9;
    /// Depenetration acts only deeper than a path can graze, so nothing creeps.
    pub const RECOVER: f64 = 0.88;
    /// A surface this near still counts as touched.
    pub const TOUCH: f64 = 1.25;
    /// What matters to a path lies within this: what it touches, and the face behind that.
    pub const AROUND_PATH: f64 = 1.5;
    /// How far past its end a path is tested for going too deep, or a slow body would creep in.
    pub const LOOK_AHEAD: f64 = 2.0;
    /// Gaps that differ by less than this are the same.
    pub const SLACK: f64 = 1.0e-3;
}
