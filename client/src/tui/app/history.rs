//! The page in view, and those that going back leads to.

use std::mem;

use crate::tui::pages::{Context, Effect, Intents, Page, Pages, Route};

struct Entry {
    route: Route,
    page: Box<dyn Page>,
}

pub struct History {
    pages: Pages,
    current: Entry,
    earlier: Vec<Entry>,
}

impl History {
    pub fn new(cx: &Context) -> Self {
        let pages = Pages::default();
        Self {
            current: Entry::new(&pages, Route::Home, cx),
            earlier: Vec::new(),
            pages,
        }
    }

    pub fn route(&self) -> &Route {
        &self.current.route
    }

    pub fn page(&self) -> &dyn Page {
        &*self.current.page
    }

    pub fn page_mut(&mut self) -> &mut dyn Page {
        &mut *self.current.page
    }

    /// Goes home on a new connection. The pages are not closed, since their server is gone.
    pub fn restart(&mut self, cx: &Context) {
        self.current = Entry::new(&self.pages, Route::Home, cx);
        self.earlier.clear();
    }

    pub fn open(&mut self, route: Route, cx: &Context, out: &mut Intents) {
        if route.match_id().is_some() && route.match_id() == self.route().match_id() {
            return;
        }
        let is_underneath = self.earlier.last().is_some_and(|it| it.route == route);
        if is_underneath && !self.route().is_kept_under(&route) {
            return self.back(cx, out);
        }
        // Another tab or page of the same thing takes its place.
        let is_same_kind = mem::discriminant(&route) == mem::discriminant(self.route());
        let mut left = mem::replace(&mut self.current, Entry::new(&self.pages, route, cx));
        if is_same_kind || !left.route.is_kept_under(self.route()) {
            left.page.close(cx, out);
        } else {
            self.earlier.push(left);
        }
        self.current.page.enter(cx, out);
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.earlier
            .iter()
            .chain([&self.current])
            .any(|entry| entry.page.has_unsaved_work())
    }

    pub fn rescues(&self) -> Vec<Effect> {
        let entries = self.earlier.iter().chain([&self.current]);
        entries.filter_map(|entry| entry.page.rescue()).collect()
    }

    /// Whether going back leads home.
    pub fn is_first(&self) -> bool {
        self.earlier.len() <= 1
    }

    pub fn back(&mut self, cx: &Context, out: &mut Intents) {
        if let Some(earlier) = self.earlier.pop() {
            let mut left = mem::replace(&mut self.current, earlier);
            left.page.close(cx, out);
            self.current.page.enter(cx, out);
        }
    }
}

impl Entry {
    fn new(pages: &Pages, route: Route, cx: &Context) -> Self {
        let page = pages.open(&route, cx);
        Self { route, page }
    }
}
