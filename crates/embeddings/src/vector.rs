pub const DIMENSIONS: usize = 384;

/// A component of a unit vector with this many dimensions rarely exceeds 0.4, which this scale maps to 127.
const SCALE: f32 = 317.0;

/// A `Vector` is a text's embedding, with one byte for each dimension. That takes a quarter of the space of `f32`, and
/// ranks neighbours in nearly the same order.
#[derive(Clone, Debug, PartialEq)]
pub struct Vector([u8; DIMENSIONS]);

impl Vector {
    /// Normalises `components` to unit length, and quantises them.
    pub fn from_components(components: &[f32; DIMENSIONS]) -> Self {
        let length = components.iter().map(|it| it * it).sum::<f32>().sqrt();
        Self(components.map(|it| ((it / length * SCALE).round() as i8).cast_unsigned()))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Returns the cosine similarity with a stored vector: 1 for the same meaning, and about 0 for unrelated texts.
    pub fn similarity(&self, stored: &[u8]) -> f32 {
        let product = |(a, b): (&u8, &u8)| i32::from(a.cast_signed()) * i32::from(b.cast_signed());
        self.0.iter().zip(stored).map(product).fold(0, i32::wrapping_add) as f32 / (SCALE * SCALE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn likeness_is_the_cosine_to_two_places() {
        let wave = |shift: f32| Vector::from_components(&std::array::from_fn(|at| 5.0 * (at as f32 + shift).sin()));
        for shift in [0.0, 0.5, 1.5, 3.0] {
            assert!((wave(0.0).similarity(wave(shift).as_bytes()) - shift.cos()).abs() < 0.01, "{shift}");
        }
    }
}
