//! What the mouse can do to a picture.

use ratatui::layout::Position;

use super::area::Area;

/// The part that a clickable place has in dragging.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DragRole {
    None,
    /// A drag can start here.
    Handle,
    /// Letting go of a drag here counts as a click.
    Target,
}

#[derive(Debug)]
pub struct Hit<T> {
    pub area: Area,
    pub drag_role: DragRole,
    pub target: T,
}

/// What can be clicked in a picture. What was drawn later lies on top.
#[derive(Debug)]
pub struct Hits<T>(pub(super) Vec<Hit<T>>);

impl<T> Default for Hits<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Hits<T> {
    pub fn at(&self, pointer: Position) -> Option<&Hit<T>> {
        let mut top_first = self.0.iter().rev();
        top_first.find(|hit| hit.area.contains(pointer.x.into(), pointer.y.into()))
    }

    /// Whether there is anywhere to drop something.
    pub fn has_targets(&self) -> bool {
        self.0.iter().any(|hit| hit.drag_role == DragRole::Target)
    }

    #[cfg(test)]
    pub fn middles(&self) -> impl Iterator<Item = (u16, u16, &T)> {
        self.0.iter().map(|Hit { area, target, .. }| {
            let (x, y) = (area.x + area.w / 2, area.y + area.h / 2);
            (x as u16, y as u16, target)
        })
    }
}
