//! The paths, and what every request goes through.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::SET_COOKIE;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};

use super::failure::Failure;
use super::guard::{Denial, Pass};
use super::{Site, assets, events, history, replay};

/// Room for the longest comment, however it is escaped. Only a file may be longer.
const LONGEST_BODY: usize = 32 << 10;
/// The browser is to run and fetch nothing but our own files, whatever a name in a log says.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub(super) type Shared = State<Arc<Site>>;
pub(super) type Answer<T> = Result<T, Failure>;

pub(super) fn all(site: Arc<Site>) -> Router {
    assets::routes()
        .route("/api/events", get(events::stream))
        .route("/api/daemon/{order}", post(events::order))
        .route("/api/history", get(history::games))
        .route("/api/categories", get(history::categories))
        .route("/api/misplays", get(history::misplays).post(history::report))
        .route("/api/misplays/{id}", get(history::export))
        .route("/api/files", get(replay::files).post(replay::upload))
        .route("/api/replays/{key}", get(replay::steps))
        .route("/api/replays/{key}/{step}", get(replay::opinion))
        .layer(DefaultBodyLimit::max(LONGEST_BODY))
        .layer(from_fn_with_state(Arc::clone(&site), screen))
        .with_state(site)
}

async fn screen(State(site): Shared, request: Request, next: Next) -> Response {
    let mut response = match site.guard.check(request.uri(), request.headers()) {
        Ok(Pass::Granted) => next.run(request).await,
        Ok(Pass::Welcome(cookie)) => ([(SET_COOKIE, cookie)], Redirect::to("/")).into_response(),
        Err(why @ Denial::Token) => Failure::new(StatusCode::UNAUTHORIZED, why).into_response(),
        Err(why) => Failure::new(StatusCode::FORBIDDEN, why).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Site {
    /// Does work that waits for the disk, without holding up the stream of events.
    pub(super) async fn aside<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let site = Arc::clone(self);
        tokio::task::spawn_blocking(move || work(&site)).await.map_err(Failure::ours)?
    }

    /// Likewise for work that keeps a core busy. It waits for any other such work.
    pub(super) async fn in_turn<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let _turn = self.turn.acquire().await.map_err(Failure::ours)?;
        self.aside(work).await
    }
}
