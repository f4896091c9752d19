/** Entry n takes a ledger from `user_version` n to n + 1. Released entries never change: add a new one. */
export const MIGRATIONS: string[] = [
  `
  CREATE TABLE reviews (
    id TEXT PRIMARY KEY, ts TEXT NOT NULL, data TEXT NOT NULL,
    base TEXT AS (data ->> 'base') STORED,
    tree TEXT AS (data ->> 'tree') STORED,
    patch_id TEXT AS (data ->> 'patchId') STORED,
    verdict TEXT AS (data ->> 'verdict')
  );
  CREATE INDEX reviews_by_time ON reviews (ts);
  CREATE INDEX reviews_by_tree ON reviews (tree);
  CREATE INDEX reviews_by_patch ON reviews (patch_id);

  CREATE TABLE review_paths (path TEXT NOT NULL, review TEXT NOT NULL, PRIMARY KEY (path, review)) WITHOUT ROWID;
  CREATE TABLE findings (
    id TEXT NOT NULL, review TEXT NOT NULL, file TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (id, review)
  );
  CREATE INDEX findings_by_file ON findings (file);
  CREATE TRIGGER index_review AFTER INSERT ON reviews BEGIN
    INSERT OR IGNORE INTO review_paths SELECT value ->> 'path', new.id FROM json_each(new.data, '$.files');
    INSERT OR IGNORE INTO findings
      SELECT value ->> 'id', new.id, value ->> 'file', value FROM json_each(new.data, '$.findings');
  END;

  CREATE TABLE bypasses (
    id TEXT PRIMARY KEY, ts TEXT NOT NULL, data TEXT NOT NULL, tree TEXT AS (data ->> 'tree') STORED
  );
  CREATE INDEX bypasses_by_time ON bypasses (ts);
  CREATE INDEX bypasses_by_tree ON bypasses (tree);

  CREATE TABLE dismissals (id TEXT PRIMARY KEY, ts TEXT NOT NULL, data TEXT NOT NULL);
  CREATE TABLE model_calls (id TEXT PRIMARY KEY, ts TEXT NOT NULL, data TEXT NOT NULL);
  CREATE INDEX model_calls_by_time ON model_calls (ts);
  CREATE TABLE merges (id TEXT PRIMARY KEY, ts TEXT NOT NULL, data TEXT NOT NULL);
  CREATE INDEX merges_by_time ON merges (ts);
  CREATE TABLE resolutions (id TEXT PRIMARY KEY, ts TEXT NOT NULL, data TEXT NOT NULL);
  CREATE INDEX resolutions_by_time ON resolutions (ts);
  CREATE TABLE pushes (id TEXT PRIMARY KEY, ts TEXT NOT NULL, data TEXT NOT NULL);
  CREATE INDEX pushes_by_time ON pushes (ts);

  CREATE TABLE agent_events (
    id TEXT PRIMARY KEY, ts TEXT NOT NULL, data TEXT NOT NULL,
    type TEXT AS (data ->> 'type') STORED,
    request TEXT AS (data ->> 'request') STORED
  );
  CREATE INDEX agent_events_by_type ON agent_events (type, ts);
  CREATE INDEX agent_events_by_request ON agent_events (request, ts);
  `,
]
