#include "server/store/schema.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>

namespace stackrun::store {
namespace {

constexpr std::int64_t application_id = 0x5354524E;  // "STRN"

constexpr const char* version_1 = R"sql(
CREATE TABLE profiles (
  id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never used again, because numbered names show it.
  identity TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  name_key TEXT UNIQUE,  -- The name without letter case; null if it is a numbered one.
  first_seen INTEGER NOT NULL,
  last_seen INTEGER NOT NULL,  -- To within a day.
  matches_played INTEGER NOT NULL DEFAULT 0,
  permanent INTEGER NOT NULL DEFAULT 0  -- It has a rating or a record.
);
CREATE INDEX passing_profiles ON profiles (last_seen) WHERE permanent = 0;

CREATE TABLE ratings (
  profile_id INTEGER PRIMARY KEY REFERENCES profiles,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  rated_at INTEGER NOT NULL,
  wins INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  draws INTEGER NOT NULL
);
CREATE INDEX ratings_by_rank ON ratings (rating, profile_id);

CREATE TABLE matches (
  id INTEGER PRIMARY KEY,  -- A count in the upper 32 bits and a secret in the lower.
  unix_time INTEGER NOT NULL,
  mode TEXT NOT NULL,
  level TEXT NOT NULL,
  rules_version INTEGER NOT NULL,
  ticks INTEGER NOT NULL,
  hash INTEGER NOT NULL,
  players TEXT NOT NULL,  -- The first few names, one to a line.
  player_count INTEGER NOT NULL,
  finished INTEGER NOT NULL,
  ranked INTEGER NOT NULL,
  unlisted INTEGER NOT NULL,
  replay_bytes INTEGER NOT NULL,  -- 0 once the replay is pruned.
  pins INTEGER NOT NULL DEFAULT 0  -- The records that were set in it and still stand.
);
CREATE INDEX listed_replays ON matches (id) WHERE replay_bytes > 0 AND unlisted = 0;
CREATE INDEX prunable_replays ON matches (id) WHERE replay_bytes > 0 AND pins = 0;
CREATE INDEX prunable_matches ON matches (id) WHERE pins = 0;

CREATE TABLE replay_parts (
  match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
  start INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (match_id, start)
);

CREATE TABLE seats (
  profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  place INTEGER NOT NULL,
  score INTEGER,
  rating_change INTEGER,
  PRIMARY KEY (profile_id, match_id)
) WITHOUT ROWID;
CREATE INDEX seats_by_match ON seats (match_id);

CREATE TABLE levels (  -- What each level was when it was last played.
  name TEXT PRIMARY KEY,
  level_hash INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE boards (
  id INTEGER PRIMARY KEY,
  mode TEXT NOT NULL,
  rules_version INTEGER NOT NULL,
  rules TEXT NOT NULL,  -- Those that differ from the standard, such as 'tuning=1'.
  level_hash INTEGER NOT NULL,
  level TEXT NOT NULL,
  level_title TEXT NOT NULL,
  variant TEXT NOT NULL,
  UNIQUE (mode, rules_version, rules, level_hash)
);

CREATE TABLE records (
  profile_id INTEGER NOT NULL REFERENCES profiles,
  board_id INTEGER NOT NULL REFERENCES boards,
  score INTEGER NOT NULL,
  cost INTEGER NOT NULL,  -- The score, with the sign that makes less better.
  match_id INTEGER NOT NULL REFERENCES matches,
  seat INTEGER NOT NULL,
  PRIMARY KEY (profile_id, board_id)
) WITHOUT ROWID;
CREATE INDEX records_by_rank ON records (board_id, cost, match_id, seat);
CREATE INDEX records_by_match ON records (match_id);

CREATE TABLE sanctions (
  penalty INTEGER NOT NULL,  -- 0 ban, 1 mute.
  subject_kind INTEGER NOT NULL,  -- 0 identity, 1 address.
  subject TEXT NOT NULL,
  name TEXT NOT NULL,
  reason TEXT NOT NULL,
  until INTEGER,
  PRIMARY KEY (penalty, subject_kind, subject)
) WITHOUT ROWID;

CREATE TABLE totals (  -- One row, which the triggers keep true, so that no limit needs a scan.
  profiles INTEGER NOT NULL,
  prunable_matches INTEGER NOT NULL,
  replay_bytes INTEGER NOT NULL,
  pinned_bytes INTEGER NOT NULL
);
INSERT INTO totals VALUES (0, 0, 0, 0);

CREATE TRIGGER profile_added AFTER INSERT ON profiles BEGIN
  UPDATE totals SET profiles = profiles + 1;
END;
CREATE TRIGGER profile_removed AFTER DELETE ON profiles BEGIN
  UPDATE totals SET profiles = profiles - 1;
END;
CREATE TRIGGER match_added AFTER INSERT ON matches BEGIN
  UPDATE totals SET prunable_matches = prunable_matches + 1, replay_bytes = replay_bytes + new.replay_bytes;
END;
CREATE TRIGGER match_removed AFTER DELETE ON matches BEGIN
  UPDATE totals SET prunable_matches = prunable_matches - 1, replay_bytes = replay_bytes - old.replay_bytes;
END;
CREATE TRIGGER match_changed AFTER UPDATE OF replay_bytes, pins ON matches BEGIN
  UPDATE totals SET
    prunable_matches = prunable_matches + (new.pins = 0) - (old.pins = 0),
    replay_bytes = replay_bytes + new.replay_bytes - old.replay_bytes,
    pinned_bytes = pinned_bytes + (new.pins > 0) * new.replay_bytes - (old.pins > 0) * old.replay_bytes;
END;
CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
  UPDATE matches SET pins = pins + 1 WHERE id = new.match_id;
  UPDATE profiles SET permanent = 1 WHERE id = new.profile_id;
END;
CREATE TRIGGER record_removed AFTER DELETE ON records BEGIN
  UPDATE matches SET pins = pins - 1 WHERE id = old.match_id;
END;
CREATE TRIGGER rating_added AFTER INSERT ON ratings BEGIN
  UPDATE profiles SET permanent = 1 WHERE id = new.profile_id;
END;
)sql";

constexpr const char* version_2 = R"sql(
CREATE TABLE series (  -- It lasts as long as any of its rounds.
  id INTEGER PRIMARY KEY,  -- As a match's.
  mode TEXT NOT NULL,
  ranked INTEGER NOT NULL,
  finished INTEGER NOT NULL,
  ratings_moved INTEGER NOT NULL
);
CREATE TABLE entrants (
  series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
  number INTEGER NOT NULL,
  profile_id INTEGER REFERENCES profiles ON DELETE SET NULL,
  name TEXT NOT NULL,
  points INTEGER NOT NULL,
  place INTEGER NOT NULL,  -- 0 unless the series is finished.
  forfeited INTEGER NOT NULL,
  PRIMARY KEY (series_id, number)
) WITHOUT ROWID;
CREATE INDEX entrants_by_profile ON entrants (profile_id) WHERE profile_id IS NOT NULL;

-- Version 1 did not note which matches belonged together, so those have no series.
ALTER TABLE matches ADD COLUMN series_id INTEGER REFERENCES series;
ALTER TABLE matches ADD COLUMN round INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_by_series ON matches (series_id) WHERE series_id IS NOT NULL;
CREATE TRIGGER last_round_removed AFTER DELETE ON matches BEGIN
  DELETE FROM series WHERE id = old.series_id AND NOT EXISTS (SELECT 1 FROM matches WHERE series_id = old.series_id);
END;

ALTER TABLE matches ADD COLUMN running INTEGER NOT NULL DEFAULT 0;
CREATE INDEX running_matches ON matches (series_id) WHERE running = 1;

-- A replay's file is its parts, with its level's inserted at level_offset. replay_bytes counts only its own.
CREATE TABLE replay_levels (hash INTEGER PRIMARY KEY, bytes INTEGER NOT NULL);
CREATE TABLE level_parts (
  hash INTEGER NOT NULL REFERENCES replay_levels ON DELETE CASCADE,
  start INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (hash, start)
);
ALTER TABLE matches ADD COLUMN replay_level INTEGER REFERENCES replay_levels;
ALTER TABLE matches ADD COLUMN level_offset INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_by_replay_level ON matches (replay_level) WHERE replay_level IS NOT NULL;
CREATE TRIGGER level_user_removed AFTER DELETE ON matches WHEN old.replay_level IS NOT NULL BEGIN
  DELETE FROM replay_levels WHERE hash = old.replay_level
    AND NOT EXISTS (SELECT 1 FROM matches WHERE replay_level = old.replay_level);
END;
CREATE TRIGGER level_user_changed AFTER UPDATE OF replay_level ON matches WHEN old.replay_level IS NOT NULL BEGIN
  DELETE FROM replay_levels WHERE hash = old.replay_level
    AND NOT EXISTS (SELECT 1 FROM matches WHERE replay_level = old.replay_level);
END;

-- What pruning chooses by.
ALTER TABLE matches ADD COLUMN minor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN payer INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET minor = 1 WHERE ticks < 900;
DROP INDEX prunable_replays;
DROP INDEX prunable_matches;
CREATE INDEX prunable_replays ON matches (minor, payer, id) WHERE replay_bytes > 0 AND pins = 0 AND running = 0;
CREATE INDEX prunable_matches ON matches (minor, payer, id) WHERE pins = 0 AND running = 0;
CREATE TABLE holdings (  -- Sums over the matches that can be pruned.
  minor INTEGER NOT NULL,
  payer INTEGER NOT NULL,
  matches INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  PRIMARY KEY (minor, payer)
) WITHOUT ROWID;
CREATE INDEX holdings_by_matches ON holdings (minor, matches);
CREATE INDEX holdings_by_bytes ON holdings (minor, bytes);
INSERT INTO holdings SELECT minor, 0, count(*), sum(replay_bytes) FROM matches WHERE pins = 0 GROUP BY minor;
ALTER TABLE totals ADD COLUMN minor_matches INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN minor_bytes INTEGER NOT NULL DEFAULT 0;
UPDATE totals SET minor_matches = matches, minor_bytes = bytes FROM holdings WHERE minor = 1;

-- A row inserted into this view adds a match to all sums, or with sign -1 takes it out. A running match counts
-- towards no limit, or it would push out others before its own payer could be made to give way.
CREATE VIEW tally (sign, minor, payer, pins, running, bytes) AS SELECT 0, 0, 0, 0, 0, 0 WHERE 0;
CREATE TRIGGER tallied INSTEAD OF INSERT ON tally BEGIN
  UPDATE totals SET
    prunable_matches = prunable_matches + new.sign * (new.pins = 0 AND new.running = 0),
    minor_matches = minor_matches + new.sign * (new.pins = 0 AND new.running = 0 AND new.minor),
    minor_bytes = minor_bytes + new.sign * (new.pins = 0 AND new.running = 0 AND new.minor) * new.bytes,
    replay_bytes = replay_bytes + new.sign * (new.running = 0) * new.bytes,
    pinned_bytes = pinned_bytes + new.sign * (new.pins > 0) * new.bytes;
  INSERT INTO holdings SELECT new.minor, new.payer, new.sign, new.sign * new.bytes WHERE new.pins = 0 AND new.running = 0
    ON CONFLICT DO UPDATE SET matches = matches + excluded.matches, bytes = bytes + excluded.bytes;
END;
DROP TRIGGER match_added;
DROP TRIGGER match_removed;
DROP TRIGGER match_changed;
CREATE TRIGGER match_added AFTER INSERT ON matches BEGIN
  INSERT INTO tally VALUES (1, new.minor, new.payer, new.pins, new.running, new.replay_bytes);
END;
CREATE TRIGGER match_removed AFTER DELETE ON matches BEGIN
  INSERT INTO tally VALUES (-1, old.minor, old.payer, old.pins, old.running, old.replay_bytes);
END;
CREATE TRIGGER match_changed AFTER UPDATE OF minor, payer, pins, running, replay_bytes ON matches BEGIN
  INSERT INTO tally VALUES (-1, old.minor, old.payer, old.pins, old.running, old.replay_bytes);
  INSERT INTO tally VALUES (1, new.minor, new.payer, new.pins, new.running, new.replay_bytes);
END;

-- refresh_name_keys fills these. profiles.name_key is no longer used, but SQLite cannot drop a unique column.
UPDATE profiles SET name_key = NULL;
CREATE TABLE name_keys (
  key TEXT NOT NULL,
  profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  PRIMARY KEY (key, profile_id)
) WITHOUT ROWID;
CREATE INDEX name_keys_by_profile ON name_keys (profile_id);
CREATE TABLE name_key_version (unicode TEXT NOT NULL);
CREATE TABLE removed_names (
  profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (profile_id, name)
) WITHOUT ROWID;

-- A key with no row plays as the identity that is its own fingerprint. An identity with any row has one for each key.
CREATE TABLE devices (
  key TEXT PRIMARY KEY,
  identity TEXT NOT NULL,
  asked_name TEXT NOT NULL  -- At its last sign-in.
) WITHOUT ROWID;
CREATE INDEX devices_by_identity ON devices (identity);

ALTER TABLE ratings ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET settled = deviation <= 150;
DROP INDEX ratings_by_rank;
CREATE INDEX ratings_by_rank ON ratings (settled, rating, profile_id);

-- A leaderboard's key holds only the rules that change its results. Of several that were one game, one takes
-- that key and each player's best of them all. The others stay as they were, and are retired.
ALTER TABLE boards RENAME TO leaderboards;
ALTER TABLE records RENAME COLUMN board_id TO leaderboard_id;
ALTER TABLE leaderboards ADD COLUMN merged INTEGER NOT NULL DEFAULT 0;
CREATE TEMP TABLE alike AS
  SELECT id, key, first_value(id) OVER (PARTITION BY mode, key ORDER BY rules != key, id) AS kept
  FROM (SELECT *, iif(mode = 'sprint' OR rules = 'kicks=1', 'kicks=1', 'attack=1, kicks=1') AS key
        FROM leaderboards WHERE mode IN ('sprint', 'ultra') AND rules != '');
CREATE TEMP TABLE bests AS
  SELECT profile_id, kept, score, cost, match_id, seat,
         row_number() OVER (PARTITION BY profile_id, kept ORDER BY cost, match_id, seat) AS turn
  FROM records JOIN alike ON alike.id = leaderboard_id;
DELETE FROM records WHERE leaderboard_id IN (SELECT kept FROM alike);
INSERT INTO records SELECT profile_id, kept, score, cost, match_id, seat FROM bests WHERE turn = 1;
UPDATE leaderboards SET merged = 1 WHERE id IN (SELECT id FROM alike WHERE id != kept);
UPDATE leaderboards SET rules = key, variant = iif(key = 'kicks=1', '', 'Rule set: multiplier, ') || 'Kicks: SRS+'
  FROM alike WHERE alike.id = leaderboards.id AND alike.id = kept;
DROP TABLE bests;
DROP TABLE alike;
CREATE INDEX leaderboards_by_level ON leaderboards (level, mode, rules);
-- The player's best before the match in which the record was set.
ALTER TABLE records ADD COLUMN previous INTEGER;
)sql";

constexpr std::array steps_so_far = {version_1, version_2};

std::int64_t checked_version(Database& database, std::int64_t newest) {
  const bool empty = database.number("SELECT count(*) FROM sqlite_master") == 0;
  if (!empty && database.number("PRAGMA application_id") != application_id) {
    throw std::runtime_error("it is another program's database");
  }
  const std::int64_t version = *database.number("PRAGMA user_version");
  if (version < 0 || version > newest) {
    throw std::runtime_error(
        fmt::format("it has schema version {} and this release reads up to version {}; update Stackrun",
                    version, newest));
  }
  return version;
}

}  // namespace

std::span<const char* const> migrations() { return steps_so_far; }

std::int64_t prepare(Database& database, std::span<const char* const> steps) {
  SQLite::Database& connection = database.connection();
  std::int64_t version = checked_version(database, std::ssize(steps));
  connection.exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
      "PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY");
  if (version == std::ssize(steps)) return version;
  database.transact([&] {
    // Asked again, now that no other process can be migrating.
    version = checked_version(database, std::ssize(steps));
    for (const char* step : steps.subspan(version)) connection.exec(step);
    connection.exec(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, steps.size()));
  });
  return version;
}

}  // namespace stackrun::store
