//! Which items are gathered and which processes may run, so that every item can be had.

use std::cmp::Reverse;

use super::Balancer;
use super::process::{Account, Processes};
use crate::planner::book::is_gear;
use crate::planner::graph;
use crate::planner::routes::{RAW, raw_cost};

pub(super) struct Sources {
    /// By account, the cost of gathering one, if it is gathered.
    pub prices: Vec<Option<f64>>,
    /// By process, whether it may run.
    pub runs: Vec<bool>,
    /// By account, whether it can be had.
    pub has: Vec<bool>,
}

impl Sources {
    /// Items weigh as in a plan. Those that nothing makes are gathered, and one of each loop that
    /// nothing feeds.
    pub fn gathered(question: &Balancer<'_>, processes: &Processes<'_>) -> Self {
        let items = processes.content.items();
        let weight = |account: Account| {
            let item = &items[account];
            if question.free.contains(&item.id) {
                return 0.0;
            }
            // A tiny extra cost breaks ties towards `oak_log` rather than `stripped_acacia_log`.
            let trifle = 1e-6 * item.name.len().min(50) as f64;
            raw_cost(item, question.raw.contains(&item.id)) as f64 / RAW as f64 * (1.0 + trifle)
        };
        let mut search = SourceSearch::new(processes);
        let mut found =
            Vec::from_iter((0..items.len()).filter(|it| processes.makers[*it].is_empty()));
        let mut guesses = Vec::new();
        loop {
            for item in found {
                search.gather(item, weight(item));
            }
            search.resort_to_the_reluctant();
            found = search.origins();
            if found.is_empty() {
                break;
            }
            guesses.extend(found.iter().copied().filter(|it| !search.is_found(*it)));
        }
        // One guess may not open a whole tangle of loops, and later ones may then make it needless.
        for item in guesses {
            if search.follows_from_the_rest(item) {
                search.sources.prices[item] = None;
            }
        }
        search.sources
    }

    /// Only what has a price or is free comes in, and any recipe is as good as another.
    pub fn bought(question: &Balancer<'_>, processes: &Processes<'_>) -> Self {
        let mut search = SourceSearch::new(processes);
        search.is_willing.fill(true);
        search.start();
        for item in processes.content.items() {
            if let Some(price) = question.price(item) {
                search.gather(item.id.index(), price);
            }
        }
        search.sources
    }
}

struct SourceSearch<'a> {
    processes: &'a Processes<'a>,
    sources: Sources,
    /// By account, the processes that need it.
    users: Vec<Vec<usize>>,
    /// By process, how many of its needs cannot be had yet.
    lacks: Vec<usize>,
    is_willing: Vec<bool>,
}

impl<'a> SourceSearch<'a> {
    fn new(processes: &'a Processes<'a>) -> Self {
        let (all, accounts) = (&processes.all, processes.makers.len());
        let mut users = vec![Vec::new(); accounts];
        for (index, process) in all.iter().enumerate() {
            for account in process.needs() {
                users[account].push(index);
            }
        }
        let mut search = Self {
            processes,
            sources: Sources {
                prices: vec![None; accounts],
                runs: vec![false; all.len()],
                has: vec![false; accounts],
            },
            users,
            lacks: all.iter().map(|process| process.needs().count()).collect(),
            is_willing: all.iter().map(|process| !process.is_reluctant).collect(),
        };
        search.start();
        search
    }

    /// Runs the processes that need nothing.
    fn start(&mut self) {
        for index in 0..self.lacks.len() {
            if self.lacks[index] == 0 && self.is_willing[index] {
                self.run(index);
            }
        }
    }

    fn gather(&mut self, item: Account, price: f64) {
        self.sources.prices[item] = Some(price);
        self.spread(vec![item]);
    }

    fn run(&mut self, process: usize) {
        self.sources.runs[process] = true;
        self.spread(self.processes.all[process].purposes.clone());
    }

    fn spread(&mut self, mut open: Vec<Account>) {
        while let Some(account) = open.pop() {
            if std::mem::replace(&mut self.sources.has[account], true) {
                continue;
            }
            for &user in &self.users[account] {
                self.lacks[user] -= 1;
                if self.lacks[user] == 0 && self.is_willing[user] {
                    self.sources.runs[user] = true;
                    open.extend(&self.processes.all[user].purposes);
                }
            }
        }
    }

    fn has_willing_maker(&self, account: Account) -> bool {
        self.processes.makers[account].iter().any(|maker| self.is_willing[*maker])
    }

    /// Whether the content says, or all but says, that players find the item.
    fn is_found(&self, item: Account) -> bool {
        self.processes.content.items()[item].raw || !self.has_willing_maker(item)
    }

    /// Whether the processes that run would make an item from the others that are gathered.
    fn follows_from_the_rest(&self, item: Account) -> bool {
        let mut trial = Self::new(self.processes);
        trial.is_willing.clone_from(&self.sources.runs);
        trial.start();
        let prices = &self.sources.prices;
        trial.spread((0..prices.len()).filter(|it| *it != item && prices[*it].is_some()).collect());
        trial.sources.has[item]
    }

    /// Lets reluctant processes make what cannot be had otherwise. What only they make comes
    /// first, since the rest may follow from that.
    fn resort_to_the_reluctant(&mut self) {
        let makers = &self.processes.makers;
        loop {
            let is_ready = |maker: &usize| self.lacks[*maker] == 0;
            let wanting = (0..makers.len())
                .filter(|it| !self.sources.has[*it] && makers[*it].iter().any(is_ready));
            let Some(account) = wanting.min_by_key(|it| self.has_willing_maker(*it)) else {
                return;
            };
            for maker in Vec::from_iter(makers[account].iter().copied().filter(is_ready)) {
                self.run(maker);
            }
        }
    }

    /// The likeliest raw item of each loop that nothing feeds: the one that is split off and most
    /// used, as in a plan.
    fn origins(&self) -> Vec<Account> {
        let (Processes { all, makers, content, .. }, has) = (self.processes, &self.sources.has);
        let waits_for = |account: Account| {
            if has[account] {
                return Vec::new();
            }
            let makers = makers[account].iter();
            makers.flat_map(|maker| all[*maker].needs()).filter(|need| !has[*need]).collect()
        };
        let edges: Vec<Vec<Account>> = (0..makers.len()).map(waits_for).collect();
        let rank = |&account: &Account| {
            let item = &content.items()[account];
            let split = makers[account]
                .iter()
                .map(|maker| all[*maker].net(account).total_cmp(&all[*maker].takes.values().sum()));
            let uses = self.users[account].len();
            (self.is_found(account), !is_gear(item), split.max(), uses, Reverse(item.name.len()))
        };
        let loops = graph::closed_components(&edges).into_iter().filter(|it| !has[it[0]]);
        let origin = |members: Vec<Account>| {
            members.into_iter().filter(|it| self.processes.is_item(*it)).max_by_key(rank)
        };
        loops.filter_map(origin).collect()
    }
}
