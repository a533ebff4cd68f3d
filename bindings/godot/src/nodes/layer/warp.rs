//! How far the player is inside which pool, and the transitions between pools.

use std::f64::consts::PI;

use godot::obj::InstanceId;

pub const DEFAULT_SECONDS: f64 = 0.6;

#[derive(Default)]
pub struct Warp {
    amount: f64,
    /// The pool that the player is in or heading for, or the last one while on the way out.
    active: Option<InstanceId>,
    /// How far each pool stays when the world goes. Those not listed go with it.
    insides: Vec<(InstanceId, f64)>,
    /// The pools that were entered and not yet left, the latest last.
    occupied: Vec<InstanceId>,
    transition: Option<Transition>,
    /// Of the latest transition. One that the layer starts by itself takes as long.
    seconds: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Transition {
    Into(InstanceId),
    Out,
}

impl Warp {
    pub fn amount(&self) -> f64 {
        self.amount
    }

    pub fn active(&self) -> Option<InstanceId> {
        self.active
    }

    pub fn inside(&self, pool: InstanceId) -> f64 {
        self.insides.iter().find(|(id, _)| *id == pool).map_or(0.0, |&(_, inside)| inside)
    }

    /// The game takes over, and any transition ends where it is.
    pub fn set(&mut self, amount: f64, active: Option<InstanceId>) {
        let insides = Vec::from_iter(active.map(|pool| (pool, 1.0)));
        *self = Self { amount, active, insides, seconds: self.seconds, ..Self::default() };
    }

    pub fn enter(&mut self, pool: InstanceId, seconds: f64) {
        self.occupied.retain(|&id| id != pool);
        self.occupied.push(pool);
        self.head_for_latest(seconds);
    }

    pub fn exit(&mut self, seconds: f64) {
        self.occupied.clear();
        self.head_for_latest(seconds);
    }

    pub fn exit_from(&mut self, pool: InstanceId, seconds: f64) {
        self.occupied.retain(|&id| id != pool);
        if self.active == Some(pool) {
            self.head_for_latest(seconds);
        }
    }

    /// Leaves the active pool if it has gone, since the player would be left in the void with nothing to stand on.
    pub fn exit_if_lost(&mut self, is_present: impl Fn(InstanceId) -> bool) {
        let is_needed = self.transition.map_or(self.amount > 0.0, |transition| transition != Transition::Out);
        if let Some(lost) = self.active.filter(|&pool| is_needed && !is_present(pool)) {
            self.occupied.retain(|&id| is_present(id));
            self.exit_from(lost, self.seconds.unwrap_or(DEFAULT_SECONDS));
        }
    }

    /// Returns the transition if this step ends it.
    pub fn advance(&mut self, delta: f64) -> Option<Transition> {
        let transition = self.transition?;
        self.move_by(self.seconds.filter(|&seconds| seconds > 0.0).map_or(1.0, |seconds| delta / seconds), transition);
        self.transition.take_if(|&mut transition| has_ended(transition, self.amount, &self.insides))
    }

    fn head_for_latest(&mut self, seconds: f64) {
        let transition = self.occupied.last().map_or(Transition::Out, |&pool| Transition::Into(pool));
        if let Transition::Into(pool) = transition {
            self.active = Some(pool);
            if self.amount <= 0.0 {
                // In the world every pool looks the same whatever its `inside`, so this shows no jump.
                self.insides = vec![(pool, 1.0)];
            } else if self.insides.iter().all(|&(id, _)| id != pool) {
                self.insides.push((pool, 0.0));
            }
        }
        if self.transition.is_some() || !has_ended(transition, self.amount, &self.insides) {
            (self.transition, self.seconds) = (Some(transition), Some(seconds));
            if seconds <= 0.0 {
                self.move_by(1.0, transition);
            }
        }
    }

    /// `step` is a share of a whole transition.
    fn move_by(&mut self, step: f64, transition: Transition) {
        self.amount = ease(self.amount, if transition == Transition::Out { -step } else { step });
        match transition {
            Transition::Into(pool) => self.insides.retain_mut(|(id, inside)| {
                *inside = ease(*inside, if *id == pool { step } else { -step });
                *id == pool || *inside > 0.0
            }),
            Transition::Out if self.amount == 0.0 => (self.active, self.insides) = (None, Vec::new()),
            Transition::Out => {}
        }
    }
}

fn has_ended(transition: Transition, amount: f64, insides: &[(InstanceId, f64)]) -> bool {
    match transition {
        Transition::Into(pool) => amount >= 1.0 && insides == [(pool, 1.0)],
        Transition::Out => amount <= 0.0,
    }
}

/// Moves a value from 0 to 1 along a sine's ease. Its place on the curve comes from the value itself, so a transition
/// that turns back halfway does not jump, and takes half the time.
fn ease(value: f64, step: f64) -> f64 {
    let place = if value > 0.0 { (1.0 - 2.0 * value.min(1.0)).acos() / PI } else { 0.0 };
    (1.0 - ((place + step).clamp(0.0, 1.0) * PI).cos()) / 2.0
}
