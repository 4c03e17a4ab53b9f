//! The whole picture: a header, the screen in view, a footer, and any dialog on top.

use ratatui::buffer::Buffer;

use super::{
    act::{Act, Effect},
    app::{App, Place},
    canvas::{ACCENT, ALERT, Area, BOLD, Canvas, FAINT, GOLD, Hits, PLAIN, solid, width},
    pages::Page,
};

const LEAST: (i32, i32) = (80, 24);

/// A key, what it does, and the same for a click.
pub type KeyHint = (&'static str, &'static str, Option<Act>);

impl App {
    pub fn draw(&self, buffer: &mut Buffer) -> Hits {
        let mut canvas = Canvas::new(buffer, self.look, self.hover.as_ref());
        let screen = canvas.area();
        if screen.w < LEAST.0 || screen.h < LEAST.1 {
            let text = format!(
                "Too small: Parlor needs {}x{}, and this is {}x{}.",
                LEAST.0, LEAST.1, screen.w, screen.h
            );
            canvas.paragraph(screen, &text, BOLD);
            return canvas.finish();
        }
        let body = screen.inset(0, 1);
        let (title, mut hints) = match (self.playing(), self.page()) {
            (Some((play, sheet)), _) => self.draw_match(&mut canvas, body, play, sheet),
            (_, page) => self.draw_page(&mut canvas, body, page.unwrap_or(&Page::Home)),
        };
        hints.push(("?", "help", Some(Act::Help)));
        hints.push(match self.page() {
            Some(Page::Home) => ("q", "quit", Some(Act::leave(Effect::Quit))),
            _ => ("Esc", "back", Some(Act::Back)),
        });
        self.draw_header(&mut canvas, screen.row(0), &title);
        self.draw_footer(&mut canvas, screen.row(screen.h - 1).inset(1, 0), hints);
        if let Some(dialog) = &self.dialog {
            dialog.draw(&mut canvas);
        }
        canvas.finish()
    }

    fn draw_header(&self, canvas: &mut Canvas<'_>, area: Area, title: &str) {
        let me = &self.me;
        let (standing, style) = match (&self.connecting, self.visit.solving, &self.visit.place) {
            (Some(target), ..) => (format!("connecting to {target}…"), GOLD),
            _ if self.visit.down => (" connection lost, reconnecting… ".into(), solid(ALERT)),
            (_, Some(percent), _) => (format!("solving the game: {percent}%"), GOLD),
            (.., Place::Local) => (me.to_string(), PLAIN),
            (.., Place::Replay) => ("replay".into(), PLAIN),
            (.., Place::Hosting(_)) => (format!("{me} · hosting"), PLAIN),
            (.., Place::Remote(address)) => (format!("{me} · {address}"), PLAIN),
        };
        let start = canvas.put(area.x, area.y, " Parlor ", solid(ACCENT)) + 1;
        let end = canvas.line(area.right_of(start), title, BOLD) + 2;
        canvas.line(
            area.inset(1, 0)
                .right_of((area.right() - 1 - width(&standing)).max(end)),
            &standing,
            style,
        );
    }

    fn draw_footer(&self, canvas: &mut Canvas<'_>, area: Area, hints: Vec<KeyHint>) {
        let room = |(key, meaning, _): &KeyHint| width(key) + width(meaning) + 3;
        // A toast takes the place of all but the way back, which a mouse needs.
        let shown = &hints[if self.toast.is_some() {
            hints.len().saturating_sub(1)
        } else {
            0
        }..];
        let mut x = area.right() + 2 - shown.iter().map(room).sum::<i32>();
        if let Some(toast) = &self.toast {
            canvas.line(
                Area {
                    w: x - area.x - 1,
                    ..area
                },
                &toast.text,
                if toast.is_error { ALERT } else { GOLD },
            );
        }
        for hint @ (key, meaning, act) in shown {
            let lit = act.is_some() && canvas.hover == act.as_ref();
            let after = canvas.put(x, area.y, key, ACCENT) + 1;
            canvas.put(after, area.y, meaning, if lit { BOLD } else { FAINT });
            act.iter()
                .for_each(|act| canvas.hit(Area::new(x, area.y, room(hint) - 2, 1), act.clone()));
            x += room(hint);
        }
    }
}
