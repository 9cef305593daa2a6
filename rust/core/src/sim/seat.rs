//! A node's hold on its row.

use std::cell::RefCell;

use super::{Fight, Simulation};
use crate::id::Id;

/// A kind of running state.
pub trait Row: Default {
    fn find(sim: &Simulation, id: Id) -> Option<&Self>;
    fn find_mut(sim: &mut Simulation, id: Id) -> Option<&mut Self>;
    fn insert(self, sim: &mut Simulation, id: Id);
    fn remove(sim: &mut Simulation, id: Id) -> Option<Self>;
}

/// Makes a type the row of one of the simulation's tables. `entered` and `left` keep the rest in step with it.
macro_rules! row {
    ($row:ty, $table:ident $(, entered: $entered:expr)? $(, left: $left:expr)?) => {
        impl $crate::sim::Row for $row {
            fn find(sim: &$crate::sim::Simulation, id: $crate::id::Id) -> Option<&Self> {
                sim.$table.get(&id)
            }

            fn find_mut(sim: &mut $crate::sim::Simulation, id: $crate::id::Id) -> Option<&mut Self> {
                sim.$table.get_mut(&id)
            }

            fn insert(self, sim: &mut $crate::sim::Simulation, id: $crate::id::Id) {
                sim.$table.insert(id, self);
                $($entered(sim, id);)?
            }

            fn remove(sim: &mut $crate::sim::Simulation, id: $crate::id::Id) -> Option<Self> {
                $($left(sim, id);)?
                sim.$table.swap_remove(&id)
            }
        }
    };
}
pub(super) use row;

/// The row lies in a fight while its node is in one, and here otherwise.
#[derive(Default)]
pub struct Seat<T> {
    place: Option<(Fight, Id)>,
    parked: RefCell<T>,
}

impl<T: Row> Seat<T> {
    pub fn join(&mut self, fight: &Fight, id: Id) {
        self.leave();
        fight.edit(|sim| self.parked.take().insert(sim, id));
        self.place = Some((fight.clone(), id));
    }

    pub fn leave(&mut self) {
        if let Some(row) = self.place.take().and_then(|(fight, id)| fight.edit(|sim| T::remove(sim, id))) {
            self.parked.replace(row);
        }
    }

    pub fn is_taken(&self) -> bool {
        self.place.is_some()
    }

    pub fn read<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        let Some((fight, id)) = &self.place else { return look(&self.parked.borrow()) };
        fight.read(|sim| match T::find(sim, *id) {
            Some(row) => look(row),
            None => look(&self.parked.borrow()),
        })
    }

    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let Some((fight, id)) = &self.place else { return change(&mut self.parked.borrow_mut()) };
        fight.edit(|sim| match T::find_mut(sim, *id) {
            Some(row) => change(row),
            None => change(&mut self.parked.borrow_mut()),
        })
    }

    /// Looks at the fight that it is in, if it is in one.
    pub fn read_fight<R>(&self, look: impl FnOnce(&Simulation, Id) -> Option<R>) -> Option<R> {
        self.place.as_ref().and_then(|(fight, id)| fight.read(|sim| look(sim, *id)))
    }

    pub fn edit_fight<R>(&self, change: impl FnOnce(&mut Simulation, Id) -> R) -> Option<R> {
        self.place.as_ref().map(|(fight, id)| fight.edit(|sim| change(sim, *id)))
    }
}
