//! Vectors over GF(2), packed 64 to a word.

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    pub fn zeros(len: usize) -> Bits {
        Bits { words: vec![0; len.div_ceil(64)], len }
    }

    pub fn from_fn(len: usize, mut bit: impl FnMut(usize) -> bool) -> Bits {
        let mut bits = Bits::zeros(len);
        (0..len).for_each(|index| bits.words[index / 64] |= u64::from(bit(index)) << (index % 64));
        bits
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn flip(&mut self, index: usize) {
        self.words[index / 64] ^= 1 << (index % 64);
    }

    pub fn add(&mut self, other: &Bits) {
        self.words.iter_mut().zip(&other.words).for_each(|(ours, theirs)| *ours ^= theirs);
    }

    pub fn weight(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The weight of the sum with `other`.
    pub fn distance(&self, other: &Bits) -> usize {
        self.words.iter().zip(&other.words).map(|(ours, theirs)| (ours ^ theirs).count_ones() as usize).sum()
    }

    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0).map(move |word| 64 * index + word.trailing_zeros() as usize)
        })
    }
}

/// A vector, with a record of which original vectors were summed to make it.
#[derive(Clone)]
pub(super) struct Tracked {
    pub value: Bits,
    pub recipe: Bits,
}

impl Tracked {
    pub fn add(&mut self, other: &Tracked) {
        self.value.add(&other.value);
        self.recipe.add(&other.recipe);
    }

    /// Each of `values`, with itself as its recipe.
    pub fn basis(values: Vec<Bits>) -> Vec<Tracked> {
        let count = values.len();
        let tracked =
            |(index, value)| Tracked { value, recipe: Bits::from_fn(count, |other| other == index) };
        values.into_iter().enumerate().map(tracked).collect()
    }
}

/// One step of Gauss-Jordan elimination: clears `column` from every row but `pivot`.
pub(super) fn clear_column(rows: &mut [Tracked], pivot: usize, column: usize) {
    let (before, rest) = rows.split_at_mut(pivot);
    let (pivot, after) = rest.split_first_mut().expect("the pivot is a row");
    before.iter_mut().chain(after).filter(|row| row.value.get(column)).for_each(|row| row.add(pivot));
}
