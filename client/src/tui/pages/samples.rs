//! A position to stand for each game, where no match is at hand.

use std::sync::LazyLock;

use parlor_lessons::Lesson;
use parlor_protocol::{
    Game, Scene, Variant, View,
    morris::{self, Shape},
    onitama,
};

fn still<P, A>(position: P) -> View
where
    Scene<P, A>: Into<View>,
{
    let (last, legal) = (None, Vec::new());
    Scene {
        position,
        last,
        legal,
    }
    .into()
}

pub fn morris(shape: Shape) -> Option<View> {
    let text = match shape {
        Shape::Six => "##.@@..#.#@..@.. 1 2 2",
        Shape::Nine | Shape::Twelve | Shape::Lasker => "#..@@@.#..#.@#...@.#.@.# 1 3 3",
    };
    let position = morris::Position::parse(shape, text).ok()?;
    Some(still::<_, morris::Action>(position))
}

pub fn onitama(side: u8) -> Option<View> {
    use onitama::Card::*;
    let cards = [Crab, Horse, Mantis, Rooster, Dragon];
    let position = onitama::Position::start(side.try_into().ok()?, cards, Crab.starter());
    Some(still::<_, onitama::Action>(position))
}

pub fn of(game: Game) -> Option<View> {
    static DESERT: LazyLock<Lesson> = LazyLock::new(|| Lesson::of(Variant::Merchant));
    match game {
        Game::Morris => morris(Shape::Six),
        Game::Onitama => onitama(onitama::Size::STANDARD.get()),
        Game::Tribe => DESERT.steps.first().map(|step| step.view.clone()),
    }
}
