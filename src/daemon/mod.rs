//! The tokio loop that joins the pilot to a desktop.
