//! The page and `/api`, as a browser or a bot meets them. `server/page/tests` has the tests in a real browser.

mod api;
mod bot;
mod costs;
mod guards;
mod http;
mod names;
mod proxy;
mod tls;
