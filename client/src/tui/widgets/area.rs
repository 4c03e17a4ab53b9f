//! A rectangle of the screen.

/// Columns and rows, signed, so that a layout may run off any edge without overflowing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub const fn centre(self, w: i32, h: i32) -> Self {
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    pub const fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)
    }

    pub const fn row(self, row: i32) -> Self {
        Self::new(self.x, self.y + row, self.w, 1)
    }

    /// What is left below the first `rows` rows.
    pub const fn below(self, rows: i32) -> Self {
        Self::new(self.x, self.y + rows, self.w, self.h - rows)
    }

    /// What is left from column `x` on.
    pub const fn right_of(self, x: i32) -> Self {
        Self::new(x, self.y, self.right() - x, self.h)
    }

    pub const fn with_width(self, w: i32) -> Self {
        Self { w, ..self }
    }

    pub const fn with_height(self, h: i32) -> Self {
        Self { h, ..self }
    }

    /// The character in the middle: of two, the left and the lower.
    pub const fn middle(self) -> Self {
        Self::new(self.x + (self.w - 1) / 2, self.y + self.h / 2, 1, 1)
    }

    /// The last `rows` rows.
    pub const fn foot(self, rows: i32) -> Self {
        self.below(self.h - rows)
    }

    /// The part that lies in `other`. It has no rows if there is none.
    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let w = self.right().min(other.right()) - x;
        let h = self.bottom().min(other.bottom()) - y;
        Self::new(x, y, w, if w > 0 { h } else { 0 })
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }
}
