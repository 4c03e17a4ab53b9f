//! A box over the screen: a message, perhaps a line to type, and buttons.

use std::{
    fmt::{self, Display},
    rc::Rc,
};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use parlor_protocol::text::clean;
use ratatui::style::Style;

use super::{
    button::{Button, draw_buttons},
    canvas::Canvas,
    line_editor::{LineEditor, TooLong},
    text::{width, wrap},
    theme::Theme,
};

/// How a dialog ends.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer<T> {
    Cancelled,
    Given(T),
}

/// Turns typed text into an answer, or says what is wrong with it.
type Parser<T> = Rc<dyn Fn(&str) -> Result<T, String>>;

/// A line to type, and how to read it.
#[derive(Clone)]
pub struct Field<T> {
    editor: LineEditor,
    parse: Parser<T>,
    optional: bool,
}

/// Functions cannot be compared, so dialogs are told apart by their words and their buttons.
impl<T> PartialEq for Field<T> {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Field<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Field")
    }
}

impl<T> Field<T> {
    /// `parse` gets the text trimmed. Its error is shown, and the dialog stays open.
    pub fn parsed<E: Display>(parse: impl Fn(&str) -> Result<T, E> + 'static) -> Self {
        Self {
            editor: LineEditor::default(),
            parse: Rc::new(move |text| parse(text).map_err(|error| error.to_string())),
            optional: false,
        }
    }

    /// A field in which any text will do.
    pub fn text(read: impl Fn(&str) -> T + 'static) -> Self {
        Self::parsed(move |text| Ok::<T, String>(read(text)))
    }

    /// It begins with this text, and takes so many characters.
    pub fn editing(mut self, text: &str, most: usize) -> Self {
        self.editor = LineEditor::new(text, most);
        self
    }

    /// Shows stars in place of the text.
    pub fn hidden(mut self) -> Self {
        self.editor.hidden = true;
        self
    }

    /// Submitting it empty cancels the dialog.
    pub fn optional(mut self) -> Self {
        self.optional = true;
        self
    }

    fn submit(&self) -> Result<Answer<T>, String> {
        let text = self.editor.text().trim();
        if self.optional && text.is_empty() {
            return Ok(Answer::Cancelled);
        }
        (self.parse)(text).map(Answer::Given)
    }
}

#[derive(Debug, Clone, PartialEq)]
enum Role<T> {
    Answer(Answer<T>),
    Submit,
}

#[derive(Debug, Clone, PartialEq)]
struct DialogButton<T> {
    label: String,
    role: Role<T>,
    /// Each of these letters presses it, in a dialog with no field.
    shortcuts: &'static str,
}

/// A question whose answer is a `T`. The first button is the one that Enter presses.
#[derive(Debug, Clone, PartialEq)]
pub struct Dialog<T> {
    title: String,
    paragraphs: Vec<String>,
    field: Option<Field<T>>,
    error: Option<String>,
    buttons: Vec<DialogButton<T>>,
    focus: usize,
    at_foot: bool,
}

impl<T: Clone> Dialog<T> {
    /// A dialog with no buttons yet.
    pub fn new(title: &str, paragraphs: impl IntoIterator<Item = impl ToString>) -> Self {
        let paragraphs = paragraphs.into_iter().map(|text| clean(&text.to_string()));
        Self {
            title: title.into(),
            paragraphs: paragraphs.collect(),
            field: None,
            error: None,
            buttons: Vec::new(),
            focus: 0,
            at_foot: false,
        }
    }

    pub fn message(title: &str, paragraphs: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::new(title, paragraphs).button("Close", "?q ", Answer::Cancelled)
    }

    pub fn confirm(title: &str, question: &str, yes: T) -> Self {
        Self::new(title, [question])
            .button("Yes", "y", Answer::Given(yes))
            .button("No", "n", Answer::Cancelled)
    }

    /// Adds a button, which each letter of `shortcuts` presses too.
    pub fn button(mut self, label: &str, shortcuts: &'static str, answer: Answer<T>) -> Self {
        self.buttons.push(DialogButton {
            label: label.into(),
            role: Role::Answer(answer),
            shortcuts,
        });
        self
    }

    /// Adds a line to type, a button that submits it, and Cancel.
    pub fn field(mut self, submit: &str, field: Field<T>) -> Self {
        self.field = Some(field);
        self.buttons.push(DialogButton {
            label: submit.into(),
            role: Role::Submit,
            shortcuts: "",
        });
        self.button("Cancel", "", Answer::Cancelled)
    }

    pub fn error(mut self, error: impl ToString) -> Self {
        self.error = Some(error.to_string());
        self
    }

    /// Puts it at the foot of the screen, so that the board stays in view.
    pub fn at_foot(mut self) -> Self {
        self.at_foot = true;
        self
    }

    /// Presses a button. `None` means that the dialog stays open.
    pub fn press(&mut self, button: usize) -> Option<Answer<T>> {
        match &self.buttons.get(button)?.role {
            Role::Answer(answer) => Some(answer.clone()),
            Role::Submit => match self.field.as_ref()?.submit() {
                Ok(answer) => Some(answer),
                Err(error) => {
                    self.error = Some(error);
                    None
                }
            },
        }
    }

    pub fn key(&mut self, key: KeyEvent) -> Option<Answer<T>> {
        match key.code {
            KeyCode::Esc => return Some(Answer::Cancelled),
            KeyCode::Enter => return self.press(self.focus),
            KeyCode::Tab | KeyCode::Down => self.move_focus(1),
            KeyCode::BackTab | KeyCode::Up => self.move_focus(-1),
            _ if self.field.is_some() => self.edit(|editor| editor.key(key)),
            KeyCode::Right => self.move_focus(1),
            KeyCode::Left => self.move_focus(-1),
            KeyCode::Char(letter) if key.modifiers.difference(KeyModifiers::SHIFT).is_empty() => {
                let letter = letter.to_ascii_lowercase();
                let mut buttons = self.buttons.iter();
                let button = buttons.position(|button| button.shortcuts.contains(letter))?;
                return self.press(button);
            }
            _ => {}
        }
        None
    }

    /// Whether `y` and `n` answer it.
    pub fn is_yes_or_no(&self) -> bool {
        self.buttons.iter().any(|button| button.shortcuts == "y")
    }

    /// Pasted text goes into the field, or nowhere.
    pub fn paste(&mut self, text: &str) {
        self.edit(|editor| editor.insert(text));
    }

    fn edit(&mut self, change: impl FnOnce(&mut LineEditor) -> Result<(), TooLong>) {
        if let Some(field) = &mut self.field {
            let outcome = change(&mut field.editor);
            self.error = outcome.err().map(|error| error.to_string());
        }
    }

    fn move_focus(&mut self, step: isize) {
        let count = self.buttons.len().max(1) as isize;
        self.focus = (self.focus as isize + step).rem_euclid(count) as usize;
    }

    fn lines(&self, theme: &Theme, columns: i32) -> Vec<(String, Style)> {
        let paragraphs = self.paragraphs.iter().map(|text| (text, theme.plain));
        let error = self.error.iter().map(|text| (text, theme.alert));
        let mut lines = Vec::new();
        for (text, style) in paragraphs.chain(error) {
            lines.extend(wrap(text, columns).into_iter().map(|line| (line, style)));
        }
        lines
    }

    /// A click stands for a button's number, as [`Self::press`] takes it.
    pub fn draw(&self, canvas: &mut Canvas<'_, usize>) {
        let theme = canvas.theme;
        let screen = canvas.area();
        let longest = self.paragraphs.iter().map(|text| width(text)).max();
        let narrowest = if self.field.is_some() { 62 } else { 30 };
        let buttons = self
            .buttons
            .iter()
            .map(|button| width(&button.label) + 3)
            .sum::<i32>();
        let columns = longest.unwrap_or(0).max(buttons).clamp(narrowest, 74);
        let lines = self.lines(theme, columns);
        let rows = lines.len() as i32 + i32::from(self.field.is_some());
        let mut area = screen.centre(columns + 4, rows + 4);
        if self.at_foot {
            area.y = screen.bottom() - area.h;
        }

        if !self.at_foot {
            canvas.fade();
        }
        canvas.frame(area, &self.title, theme.accent);
        let body = area.inset(2, 1);
        for (row, (line, style)) in (0..).zip(&lines) {
            canvas.line(body.row(row), line, *style);
        }
        if let Some(field) = &self.field {
            let row = body.row(rows - 1);
            let after_prompt = canvas.put(row.x, row.y, "> ", theme.strong);
            field.editor.draw(canvas, row.right_of(after_prompt));
        }
        let numbered = self.buttons.iter().enumerate();
        let buttons: Vec<Button<usize>> = numbered
            .map(|(number, button)| Button::new(&button.label, number))
            .collect();
        let wide = buttons.iter().map(Button::width).sum::<i32>() - 1;
        let row = body.row(body.h - 1).centre(wide, 1);
        draw_buttons(canvas, row, &buttons, Some(&self.focus));
    }
}
