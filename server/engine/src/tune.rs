//! Fits the evaluation to self-play. A quiet position's target is the mean of how its game ended and of
//! what a short search made of it; the weights descend the logistic loss, with material held at 100.

use parlor_games::{AnyGame, Dice, Start, Stream};
use parlor_protocol::{ParseError, Variant};

use crate::{
    Budget,
    dispatch::searchable,
    eval::Searchable,
    in_parallel,
    search::{self, Context, History, PROVEN, Transpositions},
};

const RANDOM_TURNS: usize = 6;
const LONGEST: usize = 160;
const STEPS: i32 = 400;
/// Pulls rarely seen features towards 0.
const DECAY: f32 = 2e-8;

struct Sample {
    features: Vec<(u16, i8)>,
    score: f32,
    /// For the side to move: 0, 0.5 or 1.
    result: f32,
}

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// New weights for the variant's game, from `games` games with the present ones.
pub fn tune(
    variant: Variant,
    games: u32,
    nodes: u64,
    seed: u64,
    jobs: usize,
) -> Result<Vec<i16>, ParseError> {
    let seeds: Vec<u64> = (0..games)
        .map(|game| seed.wrapping_shl(32) | u64::from(game))
        .collect();
    let weights = searchable!(AnyGame::new(Start::new(variant, 0))?, game => game.weights(), _ => {
        return Err(ParseError::new("Save the Tribe has no evaluation to tune"));
    });
    let played = in_parallel(&seeds, jobs, |&seed| {
        let start = AnyGame::new(Start::new(variant, seed)).ok()?;
        searchable!(start, game => Some(self_play(game, nodes, seed)), _ => None)
    });
    Ok(fit(
        &played.into_iter().flatten().flatten().collect::<Vec<_>>(),
        weights,
    ))
}

fn self_play<S: Searchable>(mut game: S, nodes: u64, seed: u64) -> Vec<Sample> {
    let (transpositions, budget) = (
        Transpositions::new(14),
        Budget {
            nodes: Some(nodes),
            ..Budget::default()
        },
    );
    let mut dice = Dice::new(seed, Stream::Computer(0));
    let (mut history, mut samples, mut winner) = (Vec::new(), Vec::new(), None);
    while history.len() < LONGEST && game.outcome().is_none() && !history.contains(&game.key()) {
        let past = History {
            keys: history.clone(),
            quiet_turns: None,
        };
        let found = search::search(&game, &Context::new(&transpositions, &budget, past));
        let opening = history.len() < RANDOM_TURNS;
        if !opening && found.score.abs() >= PROVEN {
            winner = Some(if found.score > 0 {
                game.turn()
            } else {
                !game.turn()
            });
            break;
        }
        let Some(turn) = (if opening {
            dice.pick(&game.moves())
        } else {
            found.best
        }) else {
            break;
        };
        let mut quiet = !opening && !game.is_threatened();
        game.for_each_move(true, |capture, _| quiet &= capture != turn);
        if quiet {
            let mut features = Vec::new();
            game.features(|index, amount| {
                features.extend((amount != 0).then_some((index as u16, amount as i8)))
            });
            samples.push((game.turn(), features, found.score as f32));
        }
        history.push(game.key());
        game = game.make(turn);
    }
    let result = |seat| winner.map_or(0.5, |winner| f32::from(winner == seat));
    samples
        .into_iter()
        .map(|(seat, features, score)| Sample {
            features,
            score,
            result: result(seat),
        })
        .collect()
}

fn fit(samples: &[Sample], start: &[i16]) -> Vec<i16> {
    // The score that makes a win e times as likely as a loss.
    let error = |scale: f32| {
        samples
            .iter()
            .map(|s| f64::from(sigmoid(s.score / scale) - s.result).powi(2))
            .sum::<f64>()
    };
    let scales = (3..40)
        .map(|tens| tens as f32 * 10.0)
        .map(|scale| (scale, error(scale)));
    let scale = scales
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(100.0, |(scale, _)| scale);
    let targets: Vec<f32> = samples
        .iter()
        .map(|s| f32::midpoint(s.result, sigmoid(s.score / scale)))
        .collect();

    let mut weights: Vec<f32> = start.iter().map(|&weight| weight.into()).collect();
    let mut moments = vec![(0.0, 0.0); weights.len()];
    for step in 1..=STEPS {
        let mut gradient = vec![0.0; weights.len()];
        for (sample, target) in samples.iter().zip(&targets) {
            let terms = || {
                sample
                    .features
                    .iter()
                    .map(|&(index, amount)| (usize::from(index), f32::from(amount)))
            };
            let miss = sigmoid(
                terms()
                    .map(|(index, amount)| weights[index] * amount)
                    .sum::<f32>()
                    / scale,
            ) - target;
            terms().for_each(|(index, amount)| gradient[index] += miss * amount);
        }
        // Adam, with a step that shrinks to nothing.
        let rate = 2.0 * (1.0 - step as f32 / STEPS as f32);
        for ((weight, (mean, square)), sum) in
            weights.iter_mut().zip(&mut moments).zip(gradient).skip(1)
        {
            let slope = sum / (scale * samples.len().max(1) as f32) + DECAY * *weight;
            *mean = 0.9 * *mean + 0.1 * slope;
            *square = 0.99 * *square + 0.01 * slope * slope;
            *weight -= rate * *mean / (f32::sqrt(*square) + 1e-12);
        }
    }
    weights
        .into_iter()
        .map(|weight| weight.round() as i16)
        .collect()
}
