//! A request that cannot be answered.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::companion::misplay::ReportError;
use crate::store::HistoryError;

/// A status, and a message for the person. It is sent as plain text.
#[derive(Debug)]
pub(super) struct Failure(StatusCode, String);

impl Failure {
    pub fn new(status: StatusCode, why: impl Display) -> Self {
        Self(status, why.to_string())
    }

    pub fn missing(why: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, why)
    }

    pub fn unusable(why: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, why)
    }

    pub fn ours(why: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, why)
    }
}

impl From<HistoryError> for Failure {
    fn from(error: HistoryError) -> Self {
        match error {
            HistoryError::NoSuchGame(_) | HistoryError::NoSuchReport(_) => Self::missing(error),
            HistoryError::UnderWay(..) => Self::unusable(error),
            _ => Self::ours(error),
        }
    }
}

impl From<ReportError> for Failure {
    fn from(error: ReportError) -> Self {
        match error {
            ReportError::Misplay(_) => Self::unusable(error),
            ReportError::History(_) => Self::ours(error),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
