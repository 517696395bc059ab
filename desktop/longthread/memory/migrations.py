"""The database's format. Migrations are only ever appended: a released one never changes."""

from sqlite_utils import Database, Migrations

migrations = Migrations("longthread")


@migrations()
def format_1(db: Database) -> None:
    # Stored plans refer to rows by id, so AUTOINCREMENT keeps a deleted row's id from being used again.
    db.executescript("""
        CREATE TABLE marks (name TEXT PRIMARY KEY, value NOT NULL);

        CREATE TABLE spaces (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE COLLATE NOCASE);

        CREATE TABLE chats (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            title TEXT NOT NULL,
            naming TEXT NOT NULL,
            origin TEXT,
            updated TEXT NOT NULL,
            pinned INTEGER NOT NULL DEFAULT 0,
            archived INTEGER NOT NULL DEFAULT 0,
            draft TEXT NOT NULL DEFAULT '',
            options TEXT NOT NULL DEFAULT '{}',
            fact_mark INTEGER,
            role_play INTEGER NOT NULL DEFAULT 0,
            UNIQUE (space_id, origin)
        );

        CREATE TABLE folders (
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            path BLOB NOT NULL,
            PRIMARY KEY (space_id, path)
        );
        CREATE TABLE documents (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            chat_id INTEGER REFERENCES chats ON DELETE CASCADE,
            path BLOB NOT NULL,
            title TEXT NOT NULL,
            state TEXT NOT NULL,
            stamp TEXT NOT NULL DEFAULT '',
            problem TEXT NOT NULL DEFAULT ''
        );
        CREATE INDEX documents_by_path ON documents (space_id, path);
        CREATE TABLE sections (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
            position INTEGER NOT NULL,
            heading TEXT NOT NULL,
            page INTEGER,
            text TEXT NOT NULL,
            UNIQUE (document_id, position)
        );

        CREATE TABLE messages (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
            parent_id INTEGER,
            position INTEGER NOT NULL,
            chosen INTEGER NOT NULL,
            role TEXT NOT NULL,
            author TEXT NOT NULL DEFAULT '',
            time TEXT NOT NULL,
            ending TEXT NOT NULL DEFAULT 'finished',
            problem TEXT NOT NULL DEFAULT '',
            speed REAL,
            pinned INTEGER NOT NULL DEFAULT 0,
            excluded INTEGER NOT NULL DEFAULT 0,
            forgotten TEXT NOT NULL DEFAULT '[]',
            document_id INTEGER,
            importance REAL,
            pretence INTEGER NOT NULL DEFAULT 0,
            content TEXT NOT NULL,
            reasoning TEXT NOT NULL DEFAULT ''
        );
        CREATE INDEX messages_by_position ON messages (chat_id, chosen, position);
        CREATE INDEX messages_by_parent ON messages (parent_id, chat_id);
        CREATE INDEX messages_by_importance ON messages (chat_id, importance);
        CREATE INDEX messages_by_time ON messages (time);
        CREATE INDEX messages_pinned ON messages (chat_id) WHERE pinned;
        CREATE INDEX messages_unread ON messages (id) WHERE importance IS NULL;
        CREATE INDEX messages_attached ON messages (document_id) WHERE document_id IS NOT NULL;

        CREATE TABLE summaries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
            last_id INTEGER NOT NULL,
            length INTEGER NOT NULL,
            merged INTEGER NOT NULL,
            method TEXT NOT NULL,
            time TEXT NOT NULL,
            source_tokens INTEGER NOT NULL,
            tokens INTEGER NOT NULL,
            keys_kept INTEGER NOT NULL,
            keys INTEGER NOT NULL,
            text TEXT
        );
        CREATE INDEX summaries_by_end ON summaries (chat_id, last_id, length);

        CREATE TABLE facts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
            message_id INTEGER REFERENCES messages ON DELETE CASCADE,
            span TEXT,
            kind TEXT NOT NULL,
            text TEXT NOT NULL,
            slot TEXT NOT NULL,
            value TEXT NOT NULL,
            corrects INTEGER NOT NULL,
            vital INTEGER NOT NULL,
            origin TEXT NOT NULL,
            time TEXT NOT NULL,
            repeats_id INTEGER REFERENCES facts ON DELETE SET NULL
        );
        CREATE INDEX facts_by_message ON facts (message_id);
        CREATE INDEX facts_by_standing ON facts (space_id, vital, kind);
        CREATE INDEX facts_by_original ON facts (repeats_id) WHERE repeats_id IS NOT NULL;
        CREATE TABLE topics (
            topic TEXT NOT NULL,
            fact_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
            PRIMARY KEY (topic, fact_id)
        ) WITHOUT ROWID;
        CREATE INDEX topics_by_fact ON topics (fact_id);
        CREATE TABLE corrections (
            old_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
            new_id INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,
            PRIMARY KEY (old_id, new_id)
        ) WITHOUT ROWID;
        CREATE INDEX corrections_by_new ON corrections (new_id);

        CREATE TABLE notes (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
            message_id INTEGER REFERENCES messages ON DELETE CASCADE,
            document_id INTEGER REFERENCES documents ON DELETE CASCADE,
            role TEXT NOT NULL,
            author TEXT NOT NULL,
            text TEXT NOT NULL
        );
        CREATE INDEX notes_by_chat ON notes (chat_id);
        CREATE INDEX notes_by_message ON notes (message_id);
        CREATE TABLE plans (
            reply_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
            prompt_tokens INTEGER NOT NULL,
            evaluated INTEGER,
            wait REAL,
            used TEXT NOT NULL,
            squeezed INTEGER NOT NULL,
            packed BLOB NOT NULL
        );

        CREATE TABLE chunks (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            shelf INTEGER NOT NULL,
            kind TEXT NOT NULL,
            source_id INTEGER NOT NULL,
            ordinal INTEGER NOT NULL,
            start INTEGER NOT NULL,
            end INTEGER NOT NULL,
            embedded INTEGER NOT NULL DEFAULT 0
        );
        CREATE INDEX chunks_by_source ON chunks (kind, source_id, ordinal);
        CREATE INDEX chunks_waiting ON chunks (id) WHERE NOT embedded;
        CREATE TABLE shelves (shelf INTEGER PRIMARY KEY, chunks INTEGER NOT NULL);
        CREATE TABLE vectors (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            shelf INTEGER NOT NULL,
            chunk_id INTEGER NOT NULL UNIQUE REFERENCES chunks ON DELETE CASCADE,
            vector BLOB NOT NULL
        );
        CREATE INDEX vectors_by_shelf ON vectors (shelf);
        CREATE VIRTUAL TABLE words USING fts5 (terms, tokenize = 'ascii');

        CREATE TRIGGER chunk_added AFTER INSERT ON chunks BEGIN
            INSERT INTO shelves VALUES (new.shelf, 1) ON CONFLICT (shelf) DO UPDATE SET chunks = chunks + 1;
        END;
        CREATE TRIGGER chunk_gone AFTER DELETE ON chunks BEGIN
            DELETE FROM words WHERE rowid = old.id;
            UPDATE shelves SET chunks = chunks - 1 WHERE shelf = old.shelf;
        END;
        CREATE TRIGGER message_gone AFTER DELETE ON messages BEGIN
            DELETE FROM chunks WHERE kind = 'message' AND source_id = old.id;
        END;
        CREATE TRIGGER section_gone AFTER DELETE ON sections BEGIN
            DELETE FROM chunks WHERE kind = 'section' AND source_id = old.id;
        END;
        CREATE TRIGGER fact_gone AFTER DELETE ON facts BEGIN
            DELETE FROM chunks WHERE kind = 'fact' AND source_id = old.id;
        END;
        -- What a deleted fact had superseded stays superseded by whatever corrected it in turn,
        -- and its repetitions become those of the first of them.
        CREATE TRIGGER fact_going BEFORE DELETE ON facts BEGIN
            INSERT OR IGNORE INTO corrections
            SELECT earlier.old_id, later.new_id FROM corrections AS earlier, corrections AS later
            WHERE earlier.new_id = old.id AND later.old_id = old.id;
            UPDATE facts SET repeats_id = (SELECT min(id) FROM facts WHERE repeats_id = old.id)
            WHERE repeats_id = old.id AND id > (SELECT min(id) FROM facts WHERE repeats_id = old.id);
        END;
        CREATE TRIGGER summary_gone AFTER DELETE ON summaries BEGIN
            DELETE FROM chunks WHERE kind = 'summary' AND source_id = old.id;
        END;
        CREATE TRIGGER summary_emptied AFTER UPDATE OF text ON summaries BEGIN
            DELETE FROM chunks WHERE kind = 'summary' AND source_id = old.id;
        END;

        CREATE VIEW live_facts AS
            SELECT facts.*, messages.chat_id, coalesce(messages.author, '') AS author
            FROM facts LEFT JOIN messages ON messages.id = facts.message_id
            WHERE facts.message_id IS NULL OR (messages.chosen AND NOT messages.excluded);
        CREATE VIEW current_facts AS
            SELECT * FROM live_facts AS fact WHERE NOT EXISTS (
                SELECT 1 FROM corrections JOIN live_facts AS newer ON newer.id = new_id WHERE old_id = fact.id
            );
    """)
