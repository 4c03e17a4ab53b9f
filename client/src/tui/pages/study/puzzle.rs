//! One puzzle after another.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;
use parlor_protocol::{
    Action, Event, Play, Ply, Request, StudyEvent, StudyRequest, Text, View,
    study::{Pick, Puzzle, Source, Status},
};

use super::{
    board_input::BoardInput,
    frame::{self, StatusLine},
};
use crate::{
    model::News,
    tui::{
        boards::{Animation, Diagram, Label, Marks, Spot, Tone, board},
        pages::{
            context::Context,
            intent::{Intent, Intents, Message, WrongPage},
            page::Page,
            route::{Opening, Route},
        },
        widgets::{Area, Button, Canvas, Dialog, KeyHint, draw_wrapped, lower},
    },
    words,
};

/// The time between two actions that are played for the user.
const PACE: Duration = Duration::from_millis(500);

const HELP: &[&str] = &[
    "Find the quickest win. Only one first move gets there, and the defence holds out as long as it can.",
    "Only your first try at a puzzle changes your rating, and a slower win costs nothing. After a hint it is not rated.",
    "",
    "Enter  the next puzzle, once this one is over    =  a hint    !  the solution",
];

#[derive(Debug, Clone, PartialEq)]
pub enum PuzzleMessage {
    Ask(StudyRequest),
    /// Takes a wrong move and its refutation off the board.
    TakeBack,
}

pub struct PuzzlePage {
    pick: Pick,
    /// `None` until the first has come.
    attempt: Option<Attempt>,
    refusal: Option<Text>,
    input: BoardInput,
}

struct Attempt {
    /// The server's last word.
    puzzle: Puzzle,
    start: View,
    /// What has been played on the board, and what is still to be, with when the next is.
    played: Vec<Ply>,
    coming: VecDeque<Ply>,
    due: Option<Instant>,
    animation: Animation,
    rating_change: Option<i32>,
    is_hinted: bool,
    /// While a wrong move is on the board: how many plies came before it.
    refuted: Option<usize>,
}

fn ask(request: StudyRequest) -> Intent {
    PuzzleMessage::Ask(request).into()
}

fn reveal(puzzle: &Puzzle) -> Intent {
    ask(StudyRequest::Reveal(puzzle.id))
        .confirmed("Show the solution? On a first try, that is a loss and costs rating.")
}

impl Attempt {
    fn view(&self) -> &View {
        self.played.last().map_or(&self.start, |ply| &ply.view)
    }

    fn actions(&self) -> Vec<Action> {
        let plies = self.played.iter().chain(&self.coming);
        plies.filter_map(|ply| ply.view.last()).collect()
    }

    fn analysis(&self) -> Route {
        let source = Source::Moves {
            variant: self.puzzle.variant,
            position: Some(self.start.position()),
            moves: self.actions().into_iter().map(Play::Action).collect(),
        };
        let side = Some(self.puzzle.seat);
        Route::Analysis(Opening {
            side,
            ..Opening::new(source, 0)
        })
    }
}

impl PuzzlePage {
    pub fn new(pick: Pick, cx: &Context) -> Self {
        Self {
            pick,
            attempt: None,
            refusal: None,
            input: BoardInput::new(cx),
        }
    }

    fn next(&self, attempt: &Attempt) -> Intent {
        ask(StudyRequest::Puzzle(match self.pick {
            Pick::Missed(_) => self.pick,
            _ => Pick::Next(attempt.puzzle.variant),
        }))
    }

    fn send(&mut self, request: StudyRequest, out: &mut Intents) {
        if !self.input.is_paused() {
            self.input.pause();
            self.input.chooser.clear();
            out.send(request);
        }
    }

    /// Returns whether there was a wrong move on the board.
    fn take_back(&mut self) -> bool {
        let Some(attempt) = &mut self.attempt else {
            return false;
        };
        let Some(right) = attempt.refuted.take() else {
            return false;
        };
        attempt.played.truncate(right);
        attempt.coming.clear();
        (attempt.due, attempt.animation) = (None, Animation::default());
        self.input.resume();
        true
    }

    fn pick(&mut self, spot: Spot, out: &mut Intents) {
        let Some(attempt) = &self.attempt else { return };
        let id = attempt.puzzle.id;
        if let Some(action) = self.input.pick(attempt.view(), spot, out) {
            self.send(StudyRequest::Answer(id, Play::Action(action)), out);
        }
    }

    fn take(&mut self, puzzle: &Puzzle, cx: &Context) {
        match (&mut self.attempt, puzzle.status) {
            (Some(attempt), Some(_)) => {
                attempt.puzzle = puzzle.clone();
                attempt.rating_change = puzzle.rating_change.or(attempt.rating_change);
                attempt.coming.extend(puzzle.plies.iter().cloned());
                attempt.is_hinted |= puzzle.status == Some(Status::Hinted);
                if let Some(refutation) = &puzzle.refutation {
                    attempt.refuted = Some(attempt.played.len());
                    attempt.coming.extend(refutation.plies.iter().cloned());
                }
                attempt.due = Some(cx.now);
            }
            _ => {
                self.input = BoardInput::new(cx);
                self.input.chooser.face(Some(puzzle.seat));
                self.attempt = Some(Attempt {
                    start: puzzle.view.clone(),
                    puzzle: puzzle.clone(),
                    played: Vec::new(),
                    coming: VecDeque::new(),
                    due: None,
                    animation: Animation::default(),
                    rating_change: None,
                    is_hinted: false,
                    refuted: None,
                });
            }
        }
    }

    fn buttons(&self, attempt: &Attempt) -> Vec<Button<Intent>> {
        let (id, is_over) = (attempt.puzzle.id, attempt.puzzle.is_over());
        vec![
            Button::new("Hint", ask(StudyRequest::Hint(id))).enabled(!is_over),
            Button::new("Solution", reveal(&attempt.puzzle)).enabled(!is_over),
            Button::new("Skip", self.next(attempt)).enabled(!is_over),
            Button::new("Again", ask(StudyRequest::Puzzle(Pick::Again(id))))
                .enabled(!attempt.played.is_empty()),
            Button::new("Analyse", attempt.analysis()).enabled(is_over),
        ]
    }

    fn status(&self, attempt: &Attempt, cx: &Context) -> StatusLine {
        let (theme, selection) = (&cx.theme, self.input.chooser.selection());
        let board = board(attempt.view());
        let prompt = |lead, style| StatusLine {
            buttons: board
                .alternatives(selection)
                .into_iter()
                .map(|it| it.map(Intent::from))
                .collect(),
            ..StatusLine::new(self.input.chooser.prompt(attempt.view(), lead), style)
        };
        let over =
            |text, style| StatusLine::new(text, style).with("Next puzzle", self.next(attempt));
        match attempt.puzzle.status {
            Some(Status::Solved) => over("Solved!", theme.good),
            Some(Status::Shown) => over("This is the solution.", theme.notice),
            Some(Status::Right) if !attempt.coming.is_empty() => {
                StatusLine::new("Right!", theme.good)
            }
            Some(Status::Right) => prompt("Right! Go on", theme.good),
            Some(Status::Wrong) if self.input.chooser.has_selection() => {
                prompt("Try again", theme.strong)
            }
            Some(Status::Wrong) if attempt.puzzle.also_wins => {
                StatusLine::new(words::ALSO_WINS, theme.notice)
            }
            Some(Status::Wrong) => {
                let why =
                    words::refutation(&attempt.puzzle, cx.naming()).map(|why| format!("No: {why}"));
                let status =
                    StatusLine::new(why.unwrap_or(words::WRONG_ANSWER.into()), theme.alert);
                match attempt.refuted {
                    Some(_) => status.with("Try again", PuzzleMessage::TakeBack),
                    None => status,
                }
            }
            Some(Status::Hinted) if self.input.chooser.has_selection() => {
                prompt("Your turn", theme.strong)
            }
            Some(Status::Hinted) => StatusLine::new(
                words::hint(&attempt.puzzle, cx.naming()).unwrap_or_default(),
                theme.notice,
            ),
            None => prompt("Your turn", theme.strong),
        }
    }

    fn draw_panel(
        &self,
        canvas: &mut Canvas<'_, Intent>,
        panel: Area,
        attempt: &Attempt,
        cx: &Context,
    ) {
        let (theme, puzzle) = (canvas.theme, &attempt.puzzle);
        let badge = board(attempt.view()).badge(puzzle.seat, theme);
        let x = canvas.put(panel.x, panel.y, badge.sign, badge.style);
        let task = if puzzle.is_over() {
            "wins".into()
        } else {
            format!("to {}", words::task(puzzle.turns))
        };
        canvas.line(panel.right_of(x + 1), &task, theme.strong);
        canvas.line(
            panel.row(2),
            &format!("Puzzle rating  {}", puzzle.rating),
            theme.plain,
        );
        let x = canvas.line(
            panel.row(3),
            &format!("Your rating    {}", puzzle.your_rating),
            theme.plain,
        );
        if let Some(change) = attempt.rating_change {
            let style = if change < 0 { theme.alert } else { theme.good };
            canvas.put(x + 1, panel.y + 3, &format!("{change:+}"), style);
        }
        if puzzle.origin.is_some() {
            canvas.line(panel.row(4), "You missed it in a game", theme.faint);
        }
        if attempt.is_hinted && attempt.rating_change.is_none() {
            canvas.line(panel.row(5), "With a hint: not rated", theme.faint);
        }
        let focus = self.input.focus.as_ref();
        let rest = draw_wrapped(canvas, panel.below(6), &self.buttons(attempt), focus, 1).below(1);
        canvas.heading(rest, "Moves");
        let played = &attempt.actions()[..];
        let shown = played.get(..attempt.played.len()).unwrap_or(played);
        let line = cx.notation(&attempt.start).line(shown);
        canvas.paragraph(rest.below(1), &line, theme.plain);
    }
}

impl Page for PuzzlePage {
    fn title(&self, _cx: &Context) -> String {
        let Some(attempt) = &self.attempt else {
            return "Puzzle".into();
        };
        format!("Puzzle · {}", attempt.puzzle.variant.title())
    }

    fn key_hints(&self, cx: &Context) -> Vec<KeyHint<Intent>> {
        let Some(attempt) = &self.attempt else {
            return Vec::new();
        };
        let controls = board(attempt.view()).keys(cx.naming());
        let first = if attempt.puzzle.is_over() {
            KeyHint::clickable("Enter", "next puzzle", self.next(attempt))
        } else if attempt.refuted.is_some() {
            KeyHint::clickable("Enter", "try again", PuzzleMessage::TakeBack)
        } else {
            KeyHint::new(controls.keys, controls.meaning)
        };
        vec![first, KeyHint::new("Tab", "buttons")]
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        let Some(attempt) = &self.attempt else {
            let text = self
                .refusal
                .as_ref()
                .map_or("Finding a puzzle…".into(), |why| format!("Sorry, {why}."));
            return canvas.paragraph(area.centre(60, 3), &text, cx.theme.strong);
        };
        let view = attempt.view();
        let label = |&action: &Action| Label {
            action,
            text: "?".into(),
            tone: Tone::Good,
        };
        let labels: Vec<Label> = attempt.puzzle.hint.iter().map(label).collect();
        let marks = Marks {
            choosing: attempt.coming.is_empty() && attempt.refuted.is_none(),
            labels: &labels,
            motion: attempt.animation.progress(cx.now),
            notes: attempt.played.last().map_or(&[], |ply| &ply.notes),
            ..self.input.chooser.marks(view)
        };
        let (status, focus) = (self.status(attempt, cx), self.input.focus.as_ref());
        let panel = frame::draw(canvas, area, &Diagram { view, marks }, &status, focus);
        self.draw_panel(canvas, panel, attempt, cx);
    }

    fn key(&mut self, key: KeyCode, cx: &Context, out: &mut Intents) {
        // Any other key is meant for the position before the wrong move.
        let is_for_buttons =
            matches!(key, KeyCode::Tab | KeyCode::BackTab) || self.input.focus.is_some();
        if !is_for_buttons && self.take_back() && matches!(key, KeyCode::Enter | KeyCode::Esc) {
            return;
        }
        let Some(attempt) = &self.attempt else {
            if matches!(key, KeyCode::Esc | KeyCode::Char('q')) {
                out.push(Intent::Back);
            }
            return;
        };
        let is_over = attempt.puzzle.is_over();
        match lower(key) {
            KeyCode::Enter if is_over && self.input.focus.is_none() => out.push(self.next(attempt)),
            KeyCode::Char('=') if !is_over => out.push(ask(StudyRequest::Hint(attempt.puzzle.id))),
            KeyCode::Char('!') if !is_over => out.push(reveal(&attempt.puzzle)),
            key => {
                let mut buttons = self.status(attempt, cx).buttons;
                buttons.extend(self.buttons(attempt));
                if let Some(spot) = self.input.key(key, attempt.view(), &buttons, out) {
                    self.pick(spot, out);
                }
            }
        }
    }

    fn clicked(&mut self, _intent: &Intent, _cx: &Context) {
        self.input.clicked();
    }

    fn update(
        &mut self,
        message: Message,
        _cx: &Context,
        out: &mut Intents,
    ) -> Result<(), WrongPage> {
        let was_refuted = self.take_back();
        match message {
            Message::Pick(spot) if !was_refuted => self.pick(spot, out),
            Message::Pick(_) | Message::Puzzle(PuzzleMessage::TakeBack) => {}
            Message::Puzzle(PuzzleMessage::Ask(request)) => {
                // What is still being played out need not be waited for.
                if let Some(attempt) = self.attempt.as_mut().filter(|it| it.due.is_some()) {
                    attempt.played.extend(attempt.coming.drain(..));
                    attempt.due = None;
                    self.input.resume();
                }
                self.send(request, out);
            }
            _ => return Err(WrongPage),
        }
        Ok(())
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        self.input.resume();
        if self.attempt.is_none() {
            self.send(StudyRequest::Puzzle(self.pick), out);
        }
    }

    fn reply(&mut self, request: &Request, reply: &Event, cx: &Context, _out: &mut Intents) {
        let Request::Study(
            StudyRequest::Puzzle(_)
            | StudyRequest::Answer(..)
            | StudyRequest::Reveal(_)
            | StudyRequest::Hint(_),
        ) = request
        else {
            return;
        };
        if let Event::Study(StudyEvent::Puzzle(puzzle)) = reply {
            return self.take(puzzle, cx);
        }
        self.input.resume();
        if let Event::Error(refusal) = reply {
            self.refusal = Some(refusal.message.clone());
        }
    }

    /// An answer may have been lost with the connection, so an unfinished puzzle starts again.
    fn news(&mut self, news: &News, _cx: &Context, out: &mut Intents) {
        if let (News::Up, Some(attempt)) = (news, &self.attempt)
            && !attempt.puzzle.is_over()
        {
            out.send(StudyRequest::Puzzle(Pick::Again(attempt.puzzle.id)));
        }
    }

    fn refresh(&mut self, cx: &Context, out: &mut Intents) {
        let Some(attempt) = self
            .attempt
            .as_mut()
            .filter(|it| it.due.is_some_and(|due| due <= cx.now))
        else {
            return;
        };
        if let Some(ply) = attempt.coming.pop_front() {
            attempt.played.push(ply);
            attempt.animation = cx.animation();
        }
        attempt.due = (!attempt.coming.is_empty()).then_some(cx.now + PACE);
        if attempt.due.is_none() {
            let is_wrong = attempt.puzzle.status == Some(Status::Wrong);
            // Picks that were made for the line that has failed mean nothing now.
            for spot in self.input.resume().into_iter().filter(|_| !is_wrong) {
                self.pick(spot, out);
            }
        }
    }

    fn next_change(&self, cx: &Context) -> Option<Instant> {
        let attempt = self.attempt.as_ref()?;
        attempt.animation.next_frame(cx.now).or(attempt.due)
    }

    fn help(&self, cx: &Context) -> Dialog<Intent> {
        let mut lines = HELP.to_vec();
        lines.extend(
            self.attempt
                .iter()
                .map(|it| board(it.view()).keys(cx.naming()).help),
        );
        Dialog::message("Puzzles", lines)
    }
}
