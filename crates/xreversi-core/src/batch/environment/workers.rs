//! Dividing the games of one call among threads, where there are any.

use crate::batch::jobs::usable_threads;

pub(super) struct Workers {
    threads: usize,
    #[cfg(feature = "std")]
    pool: Option<crate::kernel::thread_pool::ThreadPool>,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Self {
        let threads = usable_threads(Some(threads));
        Self {
            threads,
            #[cfg(feature = "std")]
            pool: (threads > 1).then(|| crate::kernel::thread_pool::ThreadPool::new(threads - 1)),
        }
    }

    /// How many of `games` go into one item. There are a few for each thread, so that one that
    /// wakes late still finds some.
    pub(super) fn chunk_len(&self, games: usize) -> usize {
        let items = if self.threads > 1 { 4 * self.threads } else { 1 };
        // Whole blocks, if that leaves one for each thread.
        let unit = [512, 256].into_iter().find(|unit| games >= unit * self.threads);
        games.div_ceil(items).max(1).next_multiple_of(unit.unwrap_or(64))
    }

    pub(super) fn for_each<I>(&self, items: I, each: &(dyn Fn(I::Item) + Sync))
    where
        I: ExactSizeIterator + Send,
    {
        #[cfg(feature = "std")]
        if let Some(pool) = self.pool.as_ref().filter(|_| items.len() > 1) {
            return pool.for_each(items, each);
        }
        items.for_each(each);
    }
}

/// A copy has threads of its own.
impl Clone for Workers {
    fn clone(&self) -> Self {
        Self::new(self.threads)
    }
}
