use serde_json::{Value, json};

/// Each measure with its unit and its figure from every run, in the order first seen.
#[derive(Default)]
pub struct Report(Vec<(String, &'static str, Vec<f64>)>);

/// About three significant digits.
fn round(figure: f64) -> String {
    format!(
        "{figure:.*}",
        if figure >= 100.0 {
            0
        } else {
            1 + usize::from(figure < 10.0)
        }
    )
}

impl Report {
    pub fn add(&mut self, measure: String, unit: &'static str, figure: f64) {
        match self.0.iter_mut().find(|(known, ..)| *known == measure) {
            Some((.., figures)) => {
                figures.push(figure);
                figures.sort_by(f64::total_cmp);
            }
            None => self.0.push((measure, unit, vec![figure])),
        }
    }

    /// Each with its median, least and greatest figure.
    fn rows(&self) -> impl Iterator<Item = (&str, &str, [f64; 3])> {
        self.0.iter().map(|(measure, unit, all)| {
            (
                measure.as_str(),
                *unit,
                [all.len() / 2, 0, all.len() - 1].map(|place| all[place]),
            )
        })
    }

    pub fn table(&self) -> String {
        let row = |(measure, unit, figures): (&str, &str, [f64; 3])| {
            let [median, least, most] = figures.map(round);
            format!(
                "| {measure:<74} | {:>18} | {:>17} |\n",
                format!("{median} {unit}").trim_end(),
                format!("{least} to {most}")
            )
        };
        let head = format!(
            "| {:<74} | {:>18} | {:>17} |\n|{:-<76}|{:-<20}|{:-<19}|\n",
            "measure", "median", "spread", "", "", ""
        );
        head + &self.rows().map(row).collect::<String>()
    }

    pub fn json(&self) -> Value {
        self.rows().map(|(measure, unit, [median, min, max])| json!({"measure": measure, "unit": unit, "median": median, "min": min, "max": max})).collect()
    }
}
