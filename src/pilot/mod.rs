//! The state machine: wait, plan, act, confirm, replan.
