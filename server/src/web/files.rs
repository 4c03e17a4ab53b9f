//! The page's files as responses.

use bytes::Bytes;
use http_body_util::Full;
use hyper::{
    HeaderMap, Response, StatusCode,
    header::{self, HeaderName},
    http,
};
use parlor_page::File;

pub type Body = Full<Bytes>;

/// A browser asks each time whether the document has changed, so an upgrade shows at once. It need not ask about
/// the files that the document names.
pub fn respond(file: File, request: &HeaderMap) -> http::Result<Response<Body>> {
    let caching = if file.is_immutable() {
        "max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    // The tag is weak because both encodings share it.
    let tag = format!("\"{}\"", file.hash());
    let response = Response::builder()
        .header(header::ETAG, format!("W/{tag}"))
        .header(header::CACHE_CONTROL, caching)
        .header(header::VARY, header::ACCEPT_ENCODING);
    let mut known = list(request, header::IF_NONE_MATCH);
    if known.any(|known| known == "*" || known.trim_start_matches("W/") == tag) {
        let unchanged = response.status(StatusCode::NOT_MODIFIED);
        return unchanged.body(Body::default());
    }
    let response = response.header(header::CONTENT_TYPE, file.content_type());
    if list(request, header::ACCEPT_ENCODING).any(is_gzip) {
        let compressed = response.header(header::CONTENT_ENCODING, "gzip");
        return compressed.body(file.gzipped().into());
    }
    response.body(file.bytes().into())
}

/// The items of a header that is a list.
fn list(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter();
    let lines = lines.filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

/// A weight of zero refuses an encoding.
fn is_gzip(item: &str) -> bool {
    let (coding, weight) = item.split_once(';').unwrap_or((item, "q=1"));
    coding.trim().eq_ignore_ascii_case("gzip") && weight.contains(|c| matches!(c, '1'..='9'))
}
