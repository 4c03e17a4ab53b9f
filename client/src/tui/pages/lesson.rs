//! A game's lesson, played on the board.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use parlor_lessons::{Lesson, Step, Task};
use parlor_protocol::{Action, Game, Variant};

use super::{
    context::Context,
    intent::{Intent, Intents, Message, WrongPage},
    page::Page,
    route::Route,
};
use crate::tui::{
    boards::{Animation, Diagram, KeyUse, Marks, MoveChooser, PickResult, Spot, board},
    widgets::{Area, Button, Canvas, KeyHint, draw_buttons, lower, wrap},
};

/// How long the opponent seems to think.
const PAUSE: Duration = Duration::from_millis(800);

pub struct LessonPage {
    game: Game,
    title: &'static str,
    steps: Vec<Step>,
    index: usize,
    /// When this step came into view.
    since: Instant,
    chooser: MoveChooser,
    animation: Animation,
    /// The learner has missed the move that was theirs to find, or has asked for it.
    is_revealed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LessonMessage {
    Next,
    Back,
    Reveal,
}

impl LessonPage {
    pub fn new(variant: Variant, cx: &Context) -> Self {
        let lesson = Lesson::of(variant);
        Self {
            game: variant.game(),
            title: Lesson::title_of(variant),
            steps: lesson.steps,
            index: 0,
            since: cx.now,
            chooser: MoveChooser::new(cx.naming()),
            animation: Animation::default(),
            is_revealed: false,
        }
    }

    fn step(&self) -> &Step {
        &self.steps[self.index]
    }

    fn wanted(&self) -> Option<Action> {
        match self.step().task {
            Task::Play(action) | Task::Find(action) => Some(action),
            _ => None,
        }
    }

    fn go_to(&mut self, index: usize, cx: &Context) {
        let Some(next) = self.steps.get(index) else {
            return;
        };
        let has_moved =
            index > self.index && self.step().task != Task::Read && next.view.last().is_some();
        self.animation = if has_moved {
            cx.animation()
        } else {
            Animation::default()
        };
        self.index = index;
        self.since = cx.now;
        self.is_revealed = false;
        self.chooser.clear();
    }

    fn pick(&mut self, spot: Spot, cx: &Context, out: &mut Intents) {
        let view = &self.steps[self.index].view;
        let Some(wanted) = self.wanted() else {
            self.chooser.inspect(view, spot);
            return;
        };
        match self.chooser.pick(view, spot) {
            PickResult::Partial => {}
            PickResult::Refused(why) => out.warn(why),
            PickResult::Move(action) if action == wanted => self.go_to(self.index + 1, cx),
            PickResult::Move(_) => {
                self.is_revealed = true;
                let wanted = cx.notation(view).action(wanted);
                out.tell(format!("That is allowed, but try this here: {wanted}."));
            }
        }
    }

    /// Enter presses the first, unless the board has a use for it.
    fn buttons(&self) -> Vec<Button<Intent>> {
        let alternatives = board(&self.step().view).alternatives(self.chooser.selection());
        let mut buttons: Vec<_> = alternatives
            .into_iter()
            .map(|button| button.map(Intent::from))
            .collect();
        match self.step().task {
            _ if self.index + 1 == self.steps.len() => {
                buttons.push(Button::new("Play a game", Route::play(self.game)))
            }
            Task::Read => buttons.push(Button::new("Next", LessonMessage::Next)),
            Task::Find(_) if !self.is_revealed => {
                buttons.push(Button::new("Show me", LessonMessage::Reveal))
            }
            _ => {}
        }
        buttons
    }

    fn draw_progress(&self, canvas: &mut Canvas<'_, Intent>, line: Area) {
        let theme = canvas.theme;
        let step = self.step();
        let share = (self.index + 1) as f32 / self.steps.len() as f32;
        canvas.bar(Area::new(line.x + 1, line.y, 14, 1), share, theme.accent);
        let state = match step.task {
            Task::Read => "Read, and go on when you are ready.",
            Task::Wait => "Your opponent moves…",
            _ => "Your move.",
        };
        canvas.put(line.x + 17, line.y, state, theme.plain);
        let buttons = self.buttons();
        let focus = buttons.first().filter(|_| step.task == Task::Read);
        let place = line.right_of(line.right() - buttons.iter().map(Button::width).sum::<i32>());
        draw_buttons(canvas, place, &buttons, focus.map(|button| &button.target));
    }
}

impl Page for LessonPage {
    fn title(&self, _cx: &Context) -> String {
        format!("Learn {}", self.title)
    }

    fn key_hints(&self, cx: &Context) -> Vec<KeyHint<Intent>> {
        let controls = board(&self.step().view).keys(cx.naming());
        let main = match self.wanted() {
            Some(_) => KeyHint::new(controls.keys, controls.meaning),
            None => KeyHint::new("Enter", "next"),
        };
        vec![
            main,
            KeyHint::clickable("!", "show me", LessonMessage::Reveal),
            KeyHint::clickable(",", "step back", LessonMessage::Back),
        ]
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        let step = self.step();
        let is_shown = self.is_revealed || matches!(step.task, Task::Play(_));
        let marks = Marks {
            choosing: self.wanted().is_some(),
            hint: self.wanted().filter(|_| is_shown),
            motion: self.animation.progress(cx.now),
            notes: &step.notes,
            narration: Some(step.text),
            ..self.chooser.marks(&step.view)
        };
        // The teacher stands beside the board, or speaks in its sidebar where it has one.
        let margin = i32::from(area.h >= 30);
        let mut room = area.with_height(area.h - 1).inset(2 * margin, margin);
        if self.game.seats() == 2 {
            let side = room.right_of(room.right() - (area.w / 4).clamp(25, 42));
            let lines = wrap(step.text, side.w - 4).len() as i32;
            let card = side.centre(side.w, lines + 2);
            canvas.card(card);
            canvas.paragraph(card.inset(2, 1), step.text, cx.theme.strong);
            room.w -= side.w + margin;
        }
        let view = &step.view;
        canvas.nested(Intent::from, |canvas| {
            Diagram { view, marks }.draw(canvas, room)
        });
        self.draw_progress(canvas, area.foot(1));
    }

    fn key(&mut self, key: KeyCode, cx: &Context, out: &mut Intents) {
        let key = lower(key);
        match key {
            KeyCode::Esc if self.chooser.has_selection() => self.chooser.clear(),
            KeyCode::Esc => out.push(Intent::Back),
            KeyCode::Char(',') => out.push(LessonMessage::Back),
            KeyCode::Char('!') => self.is_revealed = true,
            KeyCode::Enter | KeyCode::Char(' ') if self.step().task == Task::Read => {
                if let Some(button) = self.buttons().into_iter().next() {
                    out.push(button.target);
                }
            }
            _ => {
                if let KeyUse::Picks(spot) = self.chooser.key(&self.steps[self.index].view, key) {
                    self.pick(spot, cx, out);
                }
            }
        }
    }

    fn clicked(&mut self, _intent: &Intent, _cx: &Context) {
        self.chooser.hide_cursor();
    }

    fn update(
        &mut self,
        message: Message,
        cx: &Context,
        out: &mut Intents,
    ) -> Result<(), WrongPage> {
        match message {
            Message::Pick(spot) => self.pick(spot, cx, out),
            Message::Lesson(LessonMessage::Next) => self.go_to(self.index + 1, cx),
            Message::Lesson(LessonMessage::Back) => {
                let mut earlier = self.steps[..self.index].iter();
                let last = earlier.rposition(|step| step.task != Task::Wait);
                self.go_to(last.unwrap_or(0), cx);
            }
            Message::Lesson(LessonMessage::Reveal) => self.is_revealed = true,
            _ => return Err(WrongPage),
        }
        Ok(())
    }

    fn refresh(&mut self, cx: &Context, _out: &mut Intents) {
        if self.step().task == Task::Wait && self.since + PAUSE <= cx.now {
            self.go_to(self.index + 1, cx);
        }
    }

    fn next_change(&self, cx: &Context) -> Option<Instant> {
        let reply = (self.step().task == Task::Wait).then_some(self.since + PAUSE);
        self.animation.next_frame(cx.now).or(reply)
    }
}
