//! An expedition on the full screen.

use parlor_lessons::Lesson;
use parlor_protocol::{
    Setup, Variant, View,
    tribe::{Lair, Monster, Scenario},
};

use super::rig::Rig;

/// A run on the lesson's map, where the Scorpion's cave is two steps to the right.
pub fn on_the_lessons_map() -> Rig {
    let View::Tribe(scene) = &Lesson::of(Variant::Expedition).steps[0].view else {
        panic!("the lesson is of another game");
    };
    let seen = scene.position;
    let scenario = Some(Scenario {
        map: seen.map,
        lairs: Monster::ALL.map(|monster| Lair {
            strength: seen.strengths[monster],
            drops: seen.drops(monster),
            hint: seen.hints[monster],
        }),
        heals: Vec::new(),
        chart: seen.expedition.map(|it| it.chart),
    });
    Rig::alone(Variant::Expedition, |setup| Setup { scenario, ..setup })
}

#[test]
fn a_fatal_answer_is_asked_about_and_the_same_map_can_follow() {
    let mut rig = on_the_lessons_map();
    rig.keys("dd11115d111").shows("deal 10, take 24 and die");
    rig.keys("1")
        .shows("drink an elixir")
        .keys("n")
        .shows("18/100");
    rig.keys("1y").wait(1000).shows("0 of 7 monsters defeated");
    rig.press("Same map").shows("100/100").shows("practice");
}

#[test]
fn hints_cost_a_run_its_place_only_after_a_question_and_then_stay_on() {
    let mut rig = Rig::alone(Variant::Expedition, |setup| Setup {
        daily: true,
        seed: None,
        ..setup
    });
    rig.shows("Today's expedition · counts");
    rig.press("Autopilot").shows("no longer count").keys("n");
    rig.keys("!").shows("no longer count").keys("y");
    rig.until_it_shows("Hint: ").shows("· practice");
    let key = if rig.text().contains("Hint: down") {
        "s"
    } else {
        "d"
    };
    rig.keys(key).shows("actions: 1").until_it_shows("Hint: ");
}

#[test]
fn the_autopilot_asks_first_in_any_run_that_counts() {
    let mut rig = Rig::alone(Variant::Merchant, |setup| Setup {
        seed: None,
        ..setup
    });
    rig.press("Autopilot").shows("no longer count").keys("n");
    rig.shows("· counts").press("Autopilot").keys("y");
    rig.shows("· practice");
}

#[test]
fn an_elixir_is_not_wasted_on_full_health() {
    let mut rig = on_the_lessons_map();
    rig.keys("dd").shows("not hurt");
    rig.keys("4")
        .shows("your health is full")
        .shows("Elixirs 2");
}

#[test]
fn the_merchants_list_keeps_the_djinn() {
    let mut rig = on_the_lessons_map();
    rig.keys("ssdd").shows("buy sword").shows("[7] Djinn");
}

#[test]
fn the_lines_to_share_are_shown() {
    let mut rig = on_the_lessons_map();
    rig.press("Give up").keys("y").wait(1000);
    rig.press("Share").shows("Parlor expedition").shows("Copy");
}
