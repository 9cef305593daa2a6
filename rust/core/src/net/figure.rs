//! A fighter as others see it, in whole numbers, so that its changes are small ones.

use std::ops::{Index, IndexMut};

/// Those that change most often come first, which keeps the list of changes to one byte.
#[derive(Clone, Copy)]
pub enum FigureField {
    X,
    Z,
    Yaw,
    SpeedX,
    SpeedZ,
    Time,
    Y,
    Flags,
    Stamina,
    Serial,
    Action,
    Rate,
    Tilt,
    SpeedY,
    Mind,
    Posture,
    Pitch,
    Pace,
    Gear,
}

const FIELDS: usize = FigureField::Gear as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure([i32; FIELDS]);

impl FigureField {
    /// How many of its units make a metre, a second, a radian or a whole.
    fn scale(self) -> f64 {
        match self {
            Self::X | Self::Y | Self::Z | Self::Time => 1000.0,
            Self::Yaw | Self::Rate | Self::Pace => 500.0,
            Self::Tilt | Self::Pitch | Self::Stamina | Self::Posture => 100.0,
            Self::SpeedX | Self::SpeedY | Self::SpeedZ => 10.0,
            Self::Flags | Self::Serial | Self::Action | Self::Mind | Self::Gear => 1.0,
        }
    }
}

impl Figure {
    pub fn set(&mut self, field: FigureField, value: impl Into<f64>) {
        self[field] = (value.into() * field.scale()).round() as i32;
    }

    pub fn get(&self, field: FigureField) -> f32 {
        (f64::from(self[field]) / field.scale()) as f32
    }

    /// Adds which fields differ from those of `base`, and by how much.
    pub(super) fn write(&self, base: &Self, out: &mut Vec<i32>) {
        let changes = self.0.iter().zip(base.0).map(|(new, old)| new.wrapping_sub(old));
        out.push(changes.clone().enumerate().map(|(index, change)| i32::from(change != 0) << index).sum());
        out.extend(changes.filter(|change| *change != 0));
    }

    pub(super) fn read(mut self, numbers: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let changed = numbers.next()?;
        for (_, field) in self.0.iter_mut().enumerate().filter(|it| changed >> it.0 & 1 == 1) {
            *field = field.wrapping_add(numbers.next()?);
        }
        Some(self)
    }

    /// Whether it stands, and does nothing.
    pub(super) fn is_still(&self) -> bool {
        [FigureField::SpeedX, FigureField::SpeedY, FigureField::SpeedZ, FigureField::Rate]
            .iter()
            .all(|field| self[*field] == 0)
    }
}

impl Index<FigureField> for Figure {
    type Output = i32;

    fn index(&self, field: FigureField) -> &i32 {
        &self.0[field as usize]
    }
}

impl IndexMut<FigureField> for Figure {
    fn index_mut(&mut self, field: FigureField) -> &mut i32 {
        &mut self.0[field as usize]
    }
}
