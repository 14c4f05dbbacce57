# lexigrid's settings. Every key is optional.

# `en_us` (SCOWL, needs no download), `enable` (the public-domain game list), a name from
# `dictionaries`, or the path of a file.
dictionary: en_us

# The language of `dictionary`, such as `es`. It overrides the one under `dictionaries`, and does
# not apply to those in `compare`.
language: null

# More dictionaries to analyse, each with a page that sets it beside the main one.
compare: []

# Your own dictionaries by name, each with a path and options.
dictionaries: {}

# `wordfreq`, or the path of a list of words with their counts.
frequencies: wordfreq

# How to read a frequency list, where that cannot safely be guessed.
frequency_options:
  # The text encoding, such as `cp1250`. UTF-8, UTF-16 and the Windows code page of the language are
  # recognised.
  encoding: null
  # The file to read in a zip, or the sheet in a workbook, that holds several.
  member: null
  # The column (by name, or by number from 1), JSON key or variable that holds the words.
  column: null
  # Whether the first row names the columns. `null` guesses.
  header: null
  # The column that holds the counts or ratios: its name, or its number from 1.
  count_column: null
  # `.` or `,`, for numbers such as 1.234 that can be read two ways.
  decimal_mark: null

# Where meanings come from after the dictionary's own definitions, in order: files of words with
# definitions, `wordnet` (our model-written glossary and then WordNet), or `lexigrid` (the glossary
# alone). An empty list uses only the dictionary's.
meanings: [wordnet]

# The words that reports hide.
offensive:
  # Leave slurs and obscenities out of the reports. The tables stay complete.
  hide: true
  # `slurs` hides slurs and obscenities, and `family` also sexual, scatological and drug words,
  # disease, death, violence, abuse and dialect spellings. `null` is `family` for puzzles and the
  # gallery of squares, and `slurs` elsewhere.
  level: null
  # More words to hide. In English, their inflections are hidden too.
  add: []
  # Files of more words to hide.
  add_files: []
  # Words never to hide.
  allow: []

# Boggle odds and scores.
boggle:
  # The editions to analyse: `new` (1987), `classic`, `french` (all 4×4), `big`, `master`, `spanish`
  # (5×5), `super_big` (6×6), `word_hunt`, `word_hunt_5x5`, `word_hunt_donut`, `word_hunt_cross`,
  # `designed` (4×4 dice designed for the dictionary), or names from `editions`. An empty list
  # switches Boggle off.
  dice: [new]
  # Your own editions by name, each with its board, dice and rules.
  editions: {}
  # How far a word's sampled probability may be from the truth. With `alpha`, this gives the number
  # of boards by Hoeffding's bound.
  epsilon: 0.001
  # The chance that a given word misses `epsilon`.
  alpha: 0.1
  # The number of boards to sample, in place of the bound.
  boards: null
  # The same seed gives the same boards, whatever the shards and cores.
  seed: 1
  # The boards in one job. A sample has at most 10,000 jobs.
  boards_per_shard: 750000
  # Every word's 95% interval is within this share of its probability, however small that is. Half
  # the tolerance takes four times as long.
  tolerance: 0.05
  # The ranks to prove, among words of `report.min_length` letters or more.
  prove: 100
  # The most boards to sample for anagram families.
  family_boards: 500000
  # The boards to try in the search for the best one. `null` is 600,000 on 4×4, and fewer on other
  # sizes.
  best_effort: null
  # Search only the boards that the dice can roll, and not boards of any letters.
  best_rollable: false

# Word squares.
squares:
  # The grids to search: `5` for a square, or `5x6` for 5 rows and 6 columns. A side has 2 to 16
  # cells. An empty list switches squares off.
  sizes: [3, 4, 5, 6, 7, 8]
  # `double`: every row and column is a different word, and a square and its transpose are one
  # result. `symmetric`: row i is column i. `any`: words may repeat, and transposes both count.
  mode: double
  # Blocks and fixed letters, as rows joined by `/` with `.` for a free cell and `#` for a block:
  # `'#g.../..a..'`. Rows left out are free. It must fit every size. Or the path of a text, `.puz`
  # or `.ipuz` file.
  template: null
  # A word that must be in the grid, or a list of them. They need not be in the dictionary.
  word: null
  # Words to leave out, or files of them.
  ban: []
  # Use only words at least this familiar. Zipf 3 is once in a million words, and 4 is ten.
  min_zipf: null
  # Use only this many words of each length, the commonest.
  commonest: null
  # `false` leaves out words that are a shorter word plus a stock affix, such as `cats`.
  cheap: true
  # `true` leaves the words of the filter's `family` level out of the search and its count.
  family: false
  # `all` keeps every grid. `best` keeps the count and the best squares.
  store: all
  # A search does not start if one size's stored grids are forecast to take more disk.
  max_gigabytes: 20.0
  # How many squares of each size go in `best.parquet`.
  best: 60
  # How many missing words go in each size's `near_misses.parquet`: words that the dictionary lacks,
  # and that would complete a grid. 0 switches the search for them off.
  near_misses: 0
  # Where the best grids are too hard to prove, about how many seconds to spend on trying, and then
  # again on finding good ones.
  effort: 5.0
  # About how long a search job should take. The results do not depend on it.
  shard_seconds: 15.0

# The words worth learning.
study:
  # Files of the words that the player knows already. The study list leaves them out.
  known_files: []
  # Teach the entries of `en_us` that a referee would refuse, such as `rehi` and `mys`, too.
  keep_scraps: false
  # The most boards to sample for companions, the words that share a board with a word.
  companion_boards: 300000

# A batch of puzzles to publish.
puzzles:
  # `5` for a square, or `5x6` for 5 rows and 6 columns.
  size: 5
  # How many puzzles to make. 0 switches the workflow's batch off.
  count: 4
  # The blocks in each grid, in symmetric patterns. 0 gives word squares. `null` chooses patterns
  # that fill well.
  blocks: null
  # In place of `blocks`, one pattern for every puzzle: rows joined by `/` with `.` for a free cell
  # and `#` for a block, or a text, `.puz`, `.ipuz` or `.xd` file. A whole grid sets the size.
  template: null
  # Theme words, to spread over the batch. They need not be in the dictionary.
  word: []
  # Files of your own clues, the first of which wins. A batch's `clues.csv` keeps its grids.
  clues: []
  # `easy` or `harder`: which of lexigrid's own clues to prefer.
  clue_level: easy
  # Words to keep out: lists of words, crossword files, or the folders or `clues.csv` of earlier
  # batches.
  used: []
  # The folders or `clues.csv` of earlier batches whose words may return, with other clues.
  earlier: []
  # Use only words at least this familiar. `null` is 3, or 2.5 from 7×7 up, or 0 for a list with
  # scores.
  min_zipf: null
  # `easy`, `medium` or `hard` makes puzzles of given letters in place of clues. With no source of
  # clues, `null` is `medium`.
  difficulty: null
  # Another seed gives another batch.
  seed: 0
  # How long to search before giving up on a grid, as a multiple of the usual.
  effort: 1.0
  # Each puzzle is headed by this and its number.
  title: Puzzle
  # The name to print as the author's.
  author: ''
  # `a4` or `letter`, for puzzles and for sheets of boards.
  paper: a4

# The HTML reports.
report:
  # The fewest letters in the words that the Boggle rankings show.
  min_length: 4
  # The rows in each ranking.
  top: 100
