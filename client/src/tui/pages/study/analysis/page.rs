//! What keys, clicks and the server's answers do to the analysis board.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Action, Event, Request, Seat, StudyEvent, StudyRequest, Text, Variant,
    study::{Line, MAX_TEXT, Source},
};

use super::{
    dialogs, panel,
    saving::{self, Saving},
    state::{AnalysisBoard, AnalysisMessage, Step},
    status,
};
use crate::{
    model::{News, tree::NodeId},
    tui::{
        boards::{Spot, board},
        pages::{
            context::{Context, Location},
            effect::Effect,
            intent::{Intent, Intents, Message, WrongPage},
            page::{Page, Scroll},
            route::{Opening, Route},
            study::board_input::BoardInput,
        },
        widgets::{Answer, Area, Canvas, Dialog, KeyHint, lower},
    },
};

const HELP: &[&str] = &[
    "Move for either side. A move other than the game's starts a variation. Paste a position or a game at any time.",
    "",
    "W5 and L4 are a win and a loss in so many of the mover's own turns, and = is a draw. +0.5 is an estimate: half a piece ahead.",
    "",
    ", .  step back, on     Home, End  first, last     0  back to the game",
    "/    the other move    z  delete the variation    Tab  the buttons",
    "=    values on, off    !  play the best move",
    "[ ]  the last and the next mistake                y  try again",
    ";    comment           *  mark it, or make it the main line",
    "+    save the study    &  share it, or copy the position",
];

pub struct AnalysisPage {
    opening: Opening,
    /// `None` until the game has come.
    analysis: Option<AnalysisBoard>,
    refusal: Option<Text>,
    input: BoardInput,
    /// The position that a move is on its way from.
    moving: Option<NodeId>,
    /// The position whose values were asked for last, and whether the first of them are still awaited.
    explored: Option<NodeId>,
    awaits_values: bool,
    /// Judgements count only once their review has been answered: earlier ones are of another.
    hears_review: bool,
}

impl AnalysisPage {
    pub fn new(opening: Opening, cx: &Context) -> Self {
        Self {
            opening,
            analysis: None,
            refusal: None,
            input: BoardInput::new(cx),
            moving: None,
            explored: None,
            awaits_values: false,
            hears_review: false,
        }
    }

    fn open(&mut self, line: &Line, cx: &Context, out: &mut Intents) {
        let Opening {
            source,
            ply,
            review,
            side,
        } = self.opening.clone();
        let mut line = line.clone();
        // Of a game from a file, only the model knows the players and the result.
        if let Source::Match(id) = source
            && let Some(known) = cx.model.get(id)
        {
            line.players = known.state().names().map(|name| Some(name.into()));
            line.result = known.state().now.result;
        }
        let is_own = |seat: &Seat| line.names()[*seat] == cx.me().as_str();
        let own = Seat::ALL.into_iter().find(is_own);
        self.input.chooser.face(side.or(own));
        let mut analysis = AnalysisBoard::new(source, &line, ply, own);
        analysis.shows_values = !review;
        self.analysis = Some(analysis);
        if review {
            self.review(out);
        }
    }

    fn review(&mut self, out: &mut Intents) {
        if let Some(analysis) = &mut self.analysis {
            self.hears_review = false;
            out.send(StudyRequest::Review(analysis.begin_review()));
        }
    }

    /// Asks again for what another page or a lost connection has cut off.
    fn resume(&mut self, out: &mut Intents) {
        (self.explored, self.awaits_values, self.moving) = (None, false, None);
        self.input.resume();
        match &self.analysis {
            None => out.send(StudyRequest::Open(self.opening.source.clone())),
            Some(analysis) if analysis.is_reviewing() => self.review(out),
            Some(_) => {}
        }
    }

    fn pick(&mut self, spot: Spot, out: &mut Intents) {
        let Some(analysis) = &self.analysis else {
            return;
        };
        if let Some(action) = self.input.pick(analysis.view(), spot, out) {
            self.play(action, out);
        }
    }

    fn play(&mut self, action: Action, out: &mut Intents) {
        let Some(analysis) = self.analysis.as_mut().filter(|_| self.moving.is_none()) else {
            return;
        };
        let from = analysis.current;
        if let Some(child) = analysis.tree.child(from, action) {
            return analysis.show(child);
        }
        self.moving = Some(from);
        self.input.pause();
        out.send(StudyRequest::Open(analysis.source(from, [action])));
    }

    fn moved(&mut self, line: Option<&Line>, out: &mut Intents) {
        if let (Some(analysis), Some(from), Some(line)) =
            (&mut self.analysis, self.moving.take(), line)
        {
            let child = analysis.graft(from, line);
            if analysis.current == from {
                analysis.show(child);
            }
        }
        for spot in self.input.resume() {
            self.pick(spot, out);
        }
    }

    fn carry_out(&mut self, message: AnalysisMessage, cx: &Context, out: &mut Intents) {
        let Some(analysis) = &mut self.analysis else {
            return;
        };
        self.input.chooser.clear();
        match message {
            AnalysisMessage::Show(node) => analysis.show(node),
            AnalysisMessage::Step(step @ (Step::LastMistake | Step::NextMistake))
                if analysis.target(step).is_none() =>
            {
                out.tell(status::why_no_mistake(analysis));
            }
            AnalysisMessage::Step(step) => analysis.step(step),
            AnalysisMessage::Play(action) => self.play(action, out),
            AnalysisMessage::PlayBest => {
                if let Some(best) = analysis.values().and_then(|it| it.candidates.first()) {
                    let action = best.action;
                    self.play(action, out);
                }
            }
            AnalysisMessage::ToggleValues => analysis.shows_values = !analysis.shows_values,
            AnalysisMessage::Review => self.review(out),
            AnalysisMessage::TryAgain => {
                // A try is checked against one long search, and not the first of many.
                self.explored = None;
                if !analysis.try_again() {
                    out.tell(status::why_no_mistake(analysis));
                }
            }
            AnalysisMessage::GiveUp => analysis.give_up(),
            AnalysisMessage::Prune => {
                if !analysis.prune() {
                    out.tell("Only your own variations can be deleted.");
                }
            }
            AnalysisMessage::Promote => analysis.promote(),
            AnalysisMessage::Annotate => out.push(dialogs::annotate(analysis)),
            AnalysisMessage::AskComment => out.push(dialogs::comment(analysis)),
            AnalysisMessage::Comment(text) => analysis.tree.comment(analysis.current, &text),
            AnalysisMessage::Mark(mark) => analysis.tree.mark(analysis.current, mark),
            AnalysisMessage::Saving(message) => saving::carry_out(message, analysis, cx, out),
            AnalysisMessage::New => out.push(new_board()),
            AnalysisMessage::Flip => self.input.chooser.flip(),
        }
    }
}

fn new_board() -> Dialog<Intent> {
    let mut dialog = Dialog::new(
        "A new board",
        ["Which Morris or Onitama? What is not saved on this board is lost."],
    );
    for (key, variant) in [
        ("6s", Variant::Six),
        ("9n", Variant::Nine),
        ("t", Variant::Twelve),
        ("l", Variant::Lasker),
        ("oc", Variant::Classic),
        ("d", Variant::Deck),
        ("p", Variant::Path),
    ] {
        dialog = dialog.button(
            variant.as_str(),
            key,
            Answer::Given(Route::board(variant).into()),
        );
    }
    dialog.button("Cancel", "", Answer::Cancelled)
}

impl Page for AnalysisPage {
    fn title(&self, cx: &Context) -> String {
        match &self.analysis {
            Some(analysis) => match &analysis.tree.saved {
                Some(saved) if analysis.tree.is_changed => format!("{} (changed)", saved.title),
                Some(saved) if saved.owner == *cx.me() => saved.title.to_string(),
                Some(saved) => format!("{} · by {}", saved.title, saved.owner),
                None => format!("Analysis · {}", analysis.variant.title()),
            },
            None => "Analysis".into(),
        }
    }

    fn key_hints(&self, cx: &Context) -> Vec<KeyHint<Intent>> {
        let Some(analysis) = &self.analysis else {
            return Vec::new();
        };
        let mut hints = vec![KeyHint::new(", .", "step"), KeyHint::new("Tab", "buttons")];
        if board(analysis.view()).keys(cx.naming()).can_flip {
            hints.push(KeyHint::clickable("v", "flip", AnalysisMessage::Flip));
        }
        if analysis.reviewed.is_empty() {
            hints.push(KeyHint::clickable(
                "!",
                "best move",
                AnalysisMessage::PlayBest,
            ));
        } else {
            hints.push(KeyHint::clickable("]", "next mistake", Step::NextMistake));
        }
        hints
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        match (&self.analysis, &self.refusal) {
            (Some(analysis), _) => panel::draw_page(canvas, area, analysis, &self.input, cx),
            (None, Some(why)) => canvas.centred(area, &format!("Sorry, {why}."), cx.theme.strong),
            (None, None) => {}
        }
    }

    fn key(&mut self, key: KeyCode, cx: &Context, out: &mut Intents) {
        let Some(analysis) = &self.analysis else {
            if matches!(key, KeyCode::Esc | KeyCode::Char('q')) {
                out.push(Intent::Back);
            }
            return;
        };
        let arrows_step = !self.input.has_cursor(analysis.view());
        let is_typing = !self.input.chooser.typed().is_empty();
        let intent: Intent = match lower(key) {
            KeyCode::Char(',') | KeyCode::PageUp => Step::Back.into(),
            KeyCode::Char('.') | KeyCode::PageDown => Step::On.into(),
            KeyCode::Left if arrows_step => Step::Back.into(),
            KeyCode::Right if arrows_step => Step::On.into(),
            KeyCode::Home => Step::Start.into(),
            KeyCode::End => Step::End.into(),
            KeyCode::Char('/') => Step::OtherMove.into(),
            KeyCode::Char('0') if !is_typing => Step::MainLine.into(),
            KeyCode::Char('[') => Step::LastMistake.into(),
            KeyCode::Char(']') => Step::NextMistake.into(),
            KeyCode::Char('y') => AnalysisMessage::TryAgain.into(),
            KeyCode::Char('z') | KeyCode::Delete => dialogs::prune(analysis),
            KeyCode::Char(';') => AnalysisMessage::AskComment.into(),
            KeyCode::Char('*') => AnalysisMessage::Annotate.into(),
            KeyCode::Char('+') => Saving::AskTitle { as_copy: false }.into(),
            KeyCode::Char('&') => Saving::Offer.into(),
            KeyCode::Char('=') => AnalysisMessage::ToggleValues.into(),
            KeyCode::Char('!') => AnalysisMessage::PlayBest.into(),
            key => {
                let mut buttons = status::status(analysis, &self.input, cx).buttons;
                buttons.extend(panel::buttons(analysis, cx));
                let spot = self.input.key(key, analysis.view(), &buttons, out);
                let Some(spot) = spot else { return };
                spot.into()
            }
        };
        out.push(intent);
    }

    fn has_unsaved_work(&self) -> bool {
        self.analysis
            .as_ref()
            .is_some_and(|it| it.tree.is_changed || it.is_saving)
    }

    fn rescue(&self) -> Option<Effect> {
        let analysis = self.analysis.as_ref().filter(|_| self.has_unsaved_work())?;
        Some(saving::to_file(analysis))
    }

    fn paste(&mut self, text: &str, _cx: &Context, out: &mut Intents) {
        let variant = self.analysis.as_ref().map(|analysis| analysis.variant);
        out.push(Route::Import(variant, text.into()));
    }

    fn scroll(&mut self, scroll: Scroll, _cx: &Context, out: &mut Intents) {
        out.push(match scroll {
            Scroll::Up => Step::Back,
            Scroll::Down => Step::On,
        });
    }

    fn clicked(&mut self, _intent: &Intent, _cx: &Context) {
        self.input.clicked();
    }

    fn update(
        &mut self,
        message: Message,
        cx: &Context,
        out: &mut Intents,
    ) -> Result<(), WrongPage> {
        match message {
            Message::Pick(spot) => self.pick(spot, out),
            Message::Analysis(message) => self.carry_out(message, cx, out),
            _ => return Err(WrongPage),
        }
        self.refresh(cx, out);
        Ok(())
    }

    fn enter(&mut self, cx: &Context, out: &mut Intents) {
        // The match that a file was replayed as has only its main line.
        if let (Source::Match(id), Location::Replay) = (&self.opening.source, &cx.location)
            && let Some(text) = cx.annotated.get(id)
        {
            if text.len() <= MAX_TEXT {
                let (variant, text) = (None, text.clone());
                self.opening.source = Source::Text { variant, text };
            } else {
                out.warn(format!("This game has over {MAX_TEXT} bytes, so its variations and comments are left out."));
            }
        }
        self.resume(out);
        self.refresh(cx, out);
    }

    fn close(&mut self, _cx: &Context, out: &mut Intents) {
        if self.analysis.is_some() {
            out.send(StudyRequest::Stop);
        }
    }

    fn reply(&mut self, request: &Request, reply: &Event, cx: &Context, out: &mut Intents) {
        let Request::Study(request) = request else {
            return;
        };
        let event = if let Event::Study(event) = reply {
            Some(event)
        } else {
            None
        };
        let line = if let Some(StudyEvent::Line(line)) = event {
            Some(&**line)
        } else {
            None
        };
        match (request, &mut self.analysis) {
            (StudyRequest::Open(source), None) if *source == self.opening.source => {
                match (line, reply) {
                    (Some(line), _) => self.open(line, cx, out),
                    (None, Event::Error(why)) => self.refusal = Some(why.message.clone()),
                    (None, _) => {}
                }
            }
            (StudyRequest::Open(_), Some(_)) => self.moved(line, out),
            (StudyRequest::Review(_), Some(analysis)) => {
                self.hears_review = line.is_some();
                if line.is_none() {
                    analysis.reviewed.clear();
                }
            }
            (StudyRequest::Save(draft), Some(analysis)) => {
                saving::saved(draft, reply, analysis, out)
            }
            (StudyRequest::Share(..), Some(analysis)) => {
                if let Some(StudyEvent::Saved(now)) = event {
                    saving::shared(now, analysis, cx, out);
                }
            }
            (StudyRequest::Explore { .. }, Some(analysis)) => {
                self.awaits_values = false;
                match (event, self.explored) {
                    (Some(StudyEvent::Explored(found)), Some(node)) => {
                        analysis.add_exploration(node, found)
                    }
                    (Some(_), _) => {}
                    (None, _) => analysis.shows_values = false,
                }
            }
            _ => {}
        }
    }

    fn news(&mut self, news: &News, _cx: &Context, out: &mut Intents) {
        match (news, &mut self.analysis, self.explored) {
            (News::Explored(found), Some(analysis), Some(node)) => {
                analysis.add_exploration(node, found)
            }
            (News::Judged(judgement), Some(analysis), _) if self.hears_review => {
                analysis.add_judgement(*judgement);
            }
            (News::Up, Some(_), _) => self.resume(out),
            _ => {}
        }
    }

    /// One position is asked about at a time, so that stepping through a game queues nothing up.
    fn refresh(&mut self, cx: &Context, out: &mut Intents) {
        let Some(analysis) = self.analysis.as_ref().filter(|it| panel::has_coach(it, cx)) else {
            return;
        };
        if let Some(node) = analysis.wants_values()
            && self.explored != Some(node)
            && !self.awaits_values
        {
            (self.explored, self.awaits_values) = (Some(node), true);
            out.send(StudyRequest::Explore {
                variant: analysis.variant,
                position: analysis.tree[node].view().position(),
                follow: analysis.retry().is_none(),
            });
        }
    }

    fn help(&self, cx: &Context) -> Dialog<Intent> {
        let mut lines = HELP.to_vec();
        lines.extend(
            self.analysis
                .iter()
                .map(|it| board(it.view()).keys(cx.naming()).help),
        );
        Dialog::message("The analysis board", lines)
    }
}
