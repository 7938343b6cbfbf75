//! Leaving the result screen. Surplus clicks would land in a menu, so each needs the result in sight.

use std::time::Duration;

use super::outbox::Outbox;
use super::vigil::Vigil;
use super::{Sight, Stop, limits};
use crate::screen::{Gesture, Look};
use crate::tracker::Permit;

#[derive(Debug)]
pub(super) struct Exit {
    permit: Permit,
    stage: Stage,
    clicks: u32,
}

#[derive(Debug)]
enum Stage {
    Watching(Vigil),
    Clicking,
    /// Until this time.
    Fading(Duration),
}

impl Exit {
    pub fn new(permit: Permit, now: Duration) -> Self {
        Self { permit, stage: Stage::Watching(Vigil::new(Look::Scene, now)), clicks: 0 }
    }

    /// Starts again after a pause, in which a person may have clicked the result away.
    pub fn resume(&mut self, now: Duration) {
        (self.stage, self.clicks) =
            (Stage::Watching(Vigil::new(Look::Scene, now)), self.clicks.max(1));
    }

    pub fn poll(&mut self, now: Duration, out: &mut Outbox) -> Result<(), Stop> {
        if out.performing {
            return Ok(());
        }
        match self.stage {
            Stage::Clicking => self.stage = Stage::Fading(now + limits::DISMISSAL),
            Stage::Fading(until) if until <= now => {
                self.stage = Stage::Watching(Vigil::new(Look::Scene, now));
            }
            _ => {}
        }
        // The result shows only after the last animation, so the log need not be asked.
        if let Stage::Watching(vigil) = &mut self.stage {
            vigil.poll(true, now, out)
        } else {
            Ok(())
        }
    }

    /// Whether the result screen is gone.
    pub fn saw(&mut self, sight: Sight, now: Duration, out: &mut Outbox) -> Result<bool, Stop> {
        let Stage::Watching(vigil) = &mut self.stage else { return Ok(false) };
        if self.clicks > 0 && sight == Sight::Absent {
            return Ok(true);
        }
        if !out.performing && vigil.saw(sight, now, out)? {
            if self.clicks == limits::RESULT_CLICKS {
                return Err(Stop::Ignored("leave the result screen".into()));
            }
            self.clicks += 1;
            self.stage = Stage::Clicking;
            out.perform(Gesture::Continue, &self.permit);
        }
        Ok(false)
    }

    pub fn deadline(&self) -> Option<Duration> {
        match &self.stage {
            Stage::Watching(vigil) => Some(vigil.deadline()),
            Stage::Clicking => None,
            Stage::Fading(until) => Some(*until),
        }
    }
}
