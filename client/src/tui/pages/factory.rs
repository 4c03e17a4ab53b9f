//! From a route to its page.

use super::{
    context::Context,
    devices::Devices,
    files::Files,
    find::FindPage,
    form::{CardPicker, Form, SharedChoices},
    home::HomePage,
    invite::Invite,
    leaderboard::Leaderboard,
    lesson::LessonPage,
    lessons::Lessons,
    match_page::MatchPage,
    menu_page::MenuPage,
    moderation::ModerationPage,
    new_tournament::NewTournament,
    page::Page,
    privacy::Privacy,
    profile::Profile,
    route::Route,
    season::SeasonPage,
    servers::Servers,
    settings::SettingsPage,
    study::{AnalysisPage, Editor, Games, Import, PuzzlePage, Puzzles, Studies},
    tournament::TournamentPage,
    tournaments::Tournaments,
    transcript::TranscriptPage,
    tv::Tv,
    wall::Wall,
};

/// Makes pages, and keeps what they remember from one opening to the next.
#[derive(Default)]
pub struct Pages {
    choices: SharedChoices,
}

impl Pages {
    pub fn open(&self, route: &Route, cx: &Context) -> Box<dyn Page> {
        match route.clone() {
            Route::Home => MenuPage::boxed(HomePage),
            Route::Form(kind) => MenuPage::boxed(Form::new(kind, self.choices.clone())),
            Route::Servers { watching } => MenuPage::boxed(Servers { watching }),
            Route::Tv => MenuPage::boxed(Tv::default()),
            Route::Leaderboard(ranking) => MenuPage::boxed(Leaderboard { ranking }),
            Route::Profile { name, before } => MenuPage::boxed(Profile { name, before }),
            Route::Cards => Box::new(CardPicker::new(self.choices.clone())),
            Route::Lessons => MenuPage::boxed(Lessons),
            Route::Lesson(variant) => Box::new(LessonPage::new(variant, cx)),
            Route::Devices => MenuPage::boxed(Devices),
            Route::Invite => MenuPage::boxed(Invite),
            Route::Files => MenuPage::boxed(Files),
            Route::Settings => MenuPage::boxed(SettingsPage),
            Route::Analysis(opening) => Box::new(AnalysisPage::new(opening, cx)),
            Route::Studies { deleting } => MenuPage::boxed(Studies::new(deleting)),
            Route::Editor(variant, view) => Box::new(Editor::new(variant, *view, cx)),
            Route::Import(variant, text) => Box::new(Import::new(variant, text)),
            Route::Puzzles => MenuPage::boxed(Puzzles),
            Route::Puzzle(pick) => Box::new(PuzzlePage::new(pick, cx)),
            Route::Games(games) => MenuPage::boxed(Games(games)),
            Route::Tournaments => MenuPage::boxed(Tournaments::default()),
            Route::NewTournament => MenuPage::boxed(NewTournament::default()),
            Route::Season(name) => MenuPage::boxed(SeasonPage { name }),
            Route::Wall(id) => Box::new(Wall::new(id, cx.now)),
            Route::Find { id, watching } => MenuPage::boxed(FindPage { id, watching }),
            Route::Moderation => MenuPage::boxed(ModerationPage::default()),
            Route::Transcript(id) => MenuPage::boxed(TranscriptPage::new(id)),
            Route::Privacy => MenuPage::boxed(Privacy),
            Route::Tournament(id) => MenuPage::boxed(TournamentPage { id }),
            Route::Match(id, origin) => Box::new(MatchPage::new(id, origin, cx)),
        }
    }
}
