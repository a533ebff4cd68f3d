//! What is wrong with a node: logged once when it begins, and shown as configuration warnings while it lasts.

use std::ops::RangeInclusive;

use godot::prelude::*;

use crate::library::Result;

#[derive(PartialEq)]
struct Problem {
    /// An error is the same error while its subject is at fault, even if a tween keeps changing the value. A problem
    /// without one is only advice for the editor.
    subject: Option<&'static str>,
    message: String,
}

#[derive(Default, PartialEq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub fn advise(&mut self, message: &str) {
        self.0.push(Problem { subject: None, message: message.to_owned() });
    }

    /// Keeps the first error of each subject.
    pub fn check(&mut self, subject: &'static str, outcome: Result) {
        if let Err(message) = outcome
            && !self.concern(subject)
        {
            self.0.push(Problem { subject: Some(subject), message });
        }
    }

    /// The value, or `fallback` if it is NaN or infinite.
    pub fn finite(&mut self, name: &'static str, value: f64, fallback: f64) -> f64 {
        if value.is_finite() {
            return value;
        }
        self.check(name, Err(format!("{name} is {value}, but must be a finite number")));
        fallback
    }

    /// The nearest value in the range, or its end for NaN.
    pub fn within(&mut self, name: &'static str, value: f64, range: RangeInclusive<f64>) -> f64 {
        let (least, most) = (*range.start(), *range.end());
        if !range.contains(&value) {
            self.check(name, Err(format!("{name} is {value}, but must be from {least} to {most}")));
        }
        value.min(most).max(least)
    }

    /// Takes this frame's problems in place of the last one's, and logs the errors that are new. Returns whether
    /// anything changed.
    pub fn replace(&mut self, current: Self, node: &Node) -> bool {
        for Problem { subject, message } in &current.0 {
            if subject.is_some_and(|subject| !self.concern(subject)) {
                godot_error!("{} \"{}\": {message}", node.get_class(), node.get_name());
            }
        }
        std::mem::replace(self, current) != *self
    }

    pub fn warnings(&self) -> PackedStringArray {
        self.0.iter().map(|problem| GString::from(&problem.message)).collect()
    }

    fn concern(&self, subject: &str) -> bool {
        self.0.iter().any(|problem| problem.subject == Some(subject))
    }
}
