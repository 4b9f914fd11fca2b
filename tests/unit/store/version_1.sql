-- A small database of schema version 1, which every later release must open. Never edit it.
PRAGMA application_id=1398035022;
PRAGMA user_version=1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO profiles VALUES(1,'key-Ann','Ann','ann',1800000000,1800000000,2,1);
INSERT INTO profiles VALUES(2,'key-Bob','Bob','bob',1800000000,1800000000,1,1);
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
INSERT INTO ratings VALUES(1,1662.3099999999999454,290.31999999999999317,0.059999999999999997779,1800000000,1,0,0);
INSERT INTO ratings VALUES(2,1337.6900000000000545,290.31999999999999317,0.059999999999999997779,1800000000,0,1,0);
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
INSERT INTO matches VALUES(4294967301,1800000000,'sprint','',1,3000,17,replace('Ann\n','\n',char(10)),1,1,0,0,4,1);
INSERT INTO matches VALUES(8589934601,1800000000,'versus','',1,3600,18,replace('Ann\nBob\n','\n',char(10)),2,1,1,0,0,0);
CREATE TABLE replay_parts (
  match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
  start INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (match_id, start)
);
INSERT INTO replay_parts VALUES(4294967301,0,X'72727272');
CREATE TABLE seats (
  profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  place INTEGER NOT NULL,
  score INTEGER,
  rating_change INTEGER,
  PRIMARY KEY (profile_id, match_id)
) WITHOUT ROWID;
INSERT INTO seats VALUES(1,4294967301,0,1,3000,NULL);
INSERT INTO seats VALUES(1,8589934601,0,1,NULL,162);
INSERT INTO seats VALUES(2,8589934601,1,2,NULL,-162);
CREATE TABLE levels (  -- What each level was when it was last played.
  name TEXT PRIMARY KEY,
  level_hash INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO levels VALUES('hill',5);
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
INSERT INTO boards VALUES(1,'sprint',1,'',0,'','','');
CREATE TABLE records (
  profile_id INTEGER NOT NULL REFERENCES profiles,
  board_id INTEGER NOT NULL REFERENCES boards,
  score INTEGER NOT NULL,
  cost INTEGER NOT NULL,  -- The score, with the sign that makes less better.
  match_id INTEGER NOT NULL REFERENCES matches,
  seat INTEGER NOT NULL,
  PRIMARY KEY (profile_id, board_id)
) WITHOUT ROWID;
INSERT INTO records VALUES(1,1,3000,3000,4294967301,0);
CREATE TABLE sanctions (
  penalty INTEGER NOT NULL,  -- 0 ban, 1 mute.
  subject_kind INTEGER NOT NULL,  -- 0 identity, 1 address.
  subject TEXT NOT NULL,
  name TEXT NOT NULL,
  reason TEXT NOT NULL,
  until INTEGER,
  PRIMARY KEY (penalty, subject_kind, subject)
) WITHOUT ROWID;
INSERT INTO sanctions VALUES(0,0,'key-Pest','Pest','Spam',NULL);
CREATE TABLE totals (  -- One row, which the triggers keep true, so that no limit needs a scan.
  profiles INTEGER NOT NULL,
  prunable_matches INTEGER NOT NULL,
  replay_bytes INTEGER NOT NULL,
  pinned_bytes INTEGER NOT NULL
);
INSERT INTO totals VALUES(2,1,4,4);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('profiles',2);
CREATE INDEX passing_profiles ON profiles (last_seen) WHERE permanent = 0;
CREATE INDEX ratings_by_rank ON ratings (rating, profile_id);
CREATE INDEX listed_replays ON matches (id) WHERE replay_bytes > 0 AND unlisted = 0;
CREATE INDEX prunable_replays ON matches (id) WHERE replay_bytes > 0 AND pins = 0;
CREATE INDEX prunable_matches ON matches (id) WHERE pins = 0;
CREATE INDEX seats_by_match ON seats (match_id);
CREATE INDEX records_by_rank ON records (board_id, cost, match_id, seat);
CREATE INDEX records_by_match ON records (match_id);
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
COMMIT;
