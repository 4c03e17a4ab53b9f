//! What the mouse's events come to: clicks, drags and scrolling.

use crossterm::event::{MouseButton::Left, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::tui::{
    pages::Scroll,
    widgets::{Area, DragRole, Hit, Hits, Pointer},
};

pub enum Gesture<T> {
    Click(T),
    Scroll(Scroll),
    /// The picture may differ, and nothing else.
    Moved,
    Nothing,
}

pub struct Mouse<T> {
    pointer: Option<Pointer>,
    /// The handle on which the button went down, while it is held.
    held: Option<(Area, T)>,
}

impl<T> Default for Mouse<T> {
    fn default() -> Self {
        Self {
            pointer: None,
            held: None,
        }
    }
}

impl<T: Clone> Mouse<T> {
    pub fn pointer(&self) -> Option<Pointer> {
        self.pointer
    }

    /// A drag is two clicks: one on the handle, and one where it is let go.
    pub fn read(&mut self, event: MouseEvent, hits: &Hits<T>) -> Gesture<T> {
        let position = Position::new(event.column, event.row);
        let under = hits.at(position);
        let place = |hit: Option<&Hit<T>>| hit.map(|hit| hit.area);
        let was_over = place(self.pointer.and_then(|before| hits.at(before.position)));
        let was_dragging = self.pointer.is_some_and(|before| before.is_dragging);
        let has_left_handle = self
            .held
            .as_ref()
            .is_some_and(|(area, _)| Some(*area) != place(under));
        let is_dragging =
            event.kind == MouseEventKind::Drag(Left) && (was_dragging || has_left_handle);
        self.pointer = Some(Pointer {
            position,
            is_dragging,
        });

        match (event.kind, under) {
            (MouseEventKind::Down(Left), _) => {
                let handle = under.filter(|hit| hit.drag_role == DragRole::Handle);
                self.held = handle.map(|hit| (hit.area, hit.target.clone()));
                under.map_or(Gesture::Moved, |hit| Gesture::Click(hit.target.clone()))
            }
            (MouseEventKind::Up(Left), _) => {
                self.held = None;
                match under.filter(|hit| has_left_handle && hit.drag_role == DragRole::Target) {
                    Some(hit) => Gesture::Click(hit.target.clone()),
                    None if was_dragging => Gesture::Moved,
                    None => Gesture::Nothing,
                }
            }
            (MouseEventKind::ScrollUp, _) => Gesture::Scroll(Scroll::Up),
            (MouseEventKind::ScrollDown, _) => Gesture::Scroll(Scroll::Down),
            // The press let go of a piece that was selected already, so the drag takes it up again.
            _ if is_dragging && !was_dragging && !hits.has_targets() => self
                .held
                .clone()
                .map_or(Gesture::Moved, |(_, handle)| Gesture::Click(handle)),
            _ if is_dragging || was_over != place(under) => Gesture::Moved,
            _ => Gesture::Nothing,
        }
    }
}
