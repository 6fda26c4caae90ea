"""The library's tables. Released migrations never change: add a new one below."""

from sqlite_utils import Database, Migrations

migrations = Migrations("pincite")


def _run(db: Database, script: str) -> None:
    for statement in script.split(";\n"):  # executescript would commit the migration's transaction
        db.execute(statement)


@migrations()
def m001_library(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE collections (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE);
        CREATE TABLE contents (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hash TEXT NOT NULL UNIQUE,
            title TEXT NOT NULL,
            pages INTEGER NOT NULL,
            passages INTEGER NOT NULL,
            unreadable_pages TEXT NOT NULL,
            vectors TEXT,  -- their fingerprint, NULL while they are pending
            names TEXT NOT NULL,
            abbreviations TEXT NOT NULL,
            profile TEXT NOT NULL
        );
        CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            path BLOB NOT NULL,  -- in the file system's encoding, which need not be UTF-8
            collection_id INTEGER NOT NULL REFERENCES collections,
            content_id INTEGER REFERENCES contents,
            waiting INTEGER NOT NULL DEFAULT 1,
            reason TEXT,
            mirrored INTEGER NOT NULL DEFAULT 0,  -- it stands for a file of a watched folder
            is_update INTEGER NOT NULL DEFAULT 0,  -- it had content when it was last enqueued
            ticked INTEGER NOT NULL DEFAULT 1,
            UNIQUE (path, collection_id)
        );
        CREATE INDEX entries_content ON entries (content_id);
        CREATE TABLE watched (
            path BLOB PRIMARY KEY,
            collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
            device TEXT NOT NULL
        );
        CREATE TABLE seen_files (folder BLOB, path BLOB, stamp TEXT NOT NULL, PRIMARY KEY (folder, path));
        CREATE TABLE passages (
            id INTEGER PRIMARY KEY,  -- see passages.py
            page INTEGER NOT NULL,
            last_page INTEGER NOT NULL,
            heading TEXT NOT NULL,
            text TEXT NOT NULL,
            marks TEXT NOT NULL,
            continues_list INTEGER NOT NULL
        );
        CREATE VIRTUAL TABLE passage_terms USING fts5 (heading, text, tokenize = "ascii tokenchars '._'");
        CREATE VIRTUAL TABLE content_words USING fts5 (words, tokenize = ascii, detail = none);
        CREATE VIRTUAL TABLE vocabulary USING fts5vocab (content_words, row);
        CREATE TABLE conversations (id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, kind TEXT NOT NULL);
        CREATE TABLE answers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            conversation_id INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
            asked_at TEXT NOT NULL,
            question TEXT NOT NULL,
            question_key TEXT NOT NULL,
            text TEXT NOT NULL,
            document TEXT NOT NULL,
            refused INTEGER NOT NULL,
            confidence REAL,
            probability REAL,  -- as fitted, before ratings nudged it; NULL where it was not what decided
            body TEXT NOT NULL
        );
        CREATE INDEX answers_conversation ON answers (conversation_id);
        CREATE INDEX answers_question ON answers (question_key);
        CREATE TABLE feedback (
            answer_id INTEGER NOT NULL REFERENCES answers ON DELETE CASCADE,
            kind TEXT NOT NULL CHECK (kind IN ('like', 'dislike', 'copy', 'view')),
            confidence REAL,
            given_at TEXT NOT NULL,
            reason TEXT NOT NULL,
            correction TEXT NOT NULL,
            moves_scale INTEGER NOT NULL DEFAULT 1,
            PRIMARY KEY (answer_id, kind)
        )
        """,
    )


@migrations()
def m002_scans_and_languages(db: Database) -> None:
    _run(
        db,
        """
        ALTER TABLE passages ADD language TEXT NOT NULL DEFAULT 'english';
        ALTER TABLE contents ADD reader INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE contents ADD revision INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE contents ADD to_recognise TEXT NOT NULL DEFAULT '[]';
        ALTER TABLE contents ADD other_passages INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE contents ADD other_vectors TEXT;
        CREATE VIRTUAL TABLE other_terms USING fts5 (heading, text, tokenize = "ascii tokenchars '._'");
        CREATE TABLE recognised (
            content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
            page INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (content_id, page)
        );
        CREATE TABLE to_erase (content_id INTEGER PRIMARY KEY, hash TEXT NOT NULL)
        """,
    )


@migrations()
def m003_trees(db: Database) -> None:
    _run(
        db,
        """
        ALTER TABLE passages DROP continues_list;
        ALTER TABLE passages ADD blocks TEXT NOT NULL DEFAULT '[]';
        ALTER TABLE passages ADD lead_in TEXT NOT NULL DEFAULT '';
        CREATE TABLE trees (content_id INTEGER PRIMARY KEY, body BLOB NOT NULL)
        """,
    )


@migrations()
def m004_removed_list_and_sources(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE removed (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            path BLOB NOT NULL,
            collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
            content_id INTEGER NOT NULL REFERENCES contents,
            cause TEXT NOT NULL,
            removed_at TEXT NOT NULL,
            UNIQUE (path, collection_id, content_id)
        );
        CREATE INDEX removed_content ON removed (content_id);
        ALTER TABLE entries ADD fault TEXT;
        ALTER TABLE entries ADD failures INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE entries ADD failed_at REAL NOT NULL DEFAULT 0;
        -- Format 2 kept only the message of a fault.
        UPDATE entries SET fault = CASE
            WHEN reason LIKE 'The file is locked%' THEN 'locked'
            WHEN reason LIKE 'Reading the file took more%' OR reason LIKE 'The file crashed%' THEN 'passing'
            WHEN reason LIKE 'The file could not be read, and is probably damaged%' THEN 'bug'
            ELSE 'lasting' END WHERE reason IS NOT NULL;
        ALTER TABLE contents ADD had_text INTEGER NOT NULL DEFAULT 0;
        UPDATE contents SET had_text = passages > 0;
        -- The suffix of the source that is kept beside the PDF: '' if none is needed, NULL if it is lacking.
        ALTER TABLE contents ADD source TEXT DEFAULT '';
        UPDATE contents SET source = NULL WHERE id IN (
            SELECT content_id FROM entries,
                json_each('["docx", "epub", "txt", "text", "md", "markdown", "html", "htm", "xhtml"]')
            WHERE CAST(entries.path AS TEXT) LIKE '%.' || value
        );
        ALTER TABLE contents ADD to_reread TEXT NOT NULL DEFAULT '[]';
        CREATE TABLE layouts (
            content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
            page INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (content_id, page)
        );
        -- Format 2 stored a page whose recognition had been interrupted as one without height.
        UPDATE contents SET reader = 0 WHERE id IN (
            SELECT content_id FROM recognised WHERE json_extract(body, '$.height') = 0
        );
        DELETE FROM recognised WHERE json_extract(body, '$.height') = 0
        """,
    )


@migrations()
def m005_corrections(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE corrections (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
            answer_id INTEGER REFERENCES answers ON DELETE SET NULL,
            question TEXT NOT NULL,
            wording TEXT NOT NULL,
            verdict TEXT NOT NULL CHECK (verdict IN ('right', 'wrong')),
            passage TEXT NOT NULL,
            made_at TEXT NOT NULL
        )
        """,
    )


@migrations()
def m006_grids_and_kept_lists(db: Database) -> None:
    _run(
        db,
        """
        ALTER TABLE contents ADD added_at REAL;
        CREATE TABLE grid_rows (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            grid INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
            entry_id INTEGER,  -- no reference, since a row outlives its document
            name TEXT NOT NULL,
            content TEXT NOT NULL
        );
        CREATE TABLE grid_columns (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            grid INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
            question TEXT NOT NULL,
            is_section INTEGER NOT NULL,
            position INTEGER NOT NULL,
            UNIQUE (grid, question, is_section)
        );
        CREATE TABLE grid_cells (  -- one for each answer that a cell has had
            answer_id INTEGER PRIMARY KEY REFERENCES answers ON DELETE CASCADE,
            row_id INTEGER NOT NULL REFERENCES grid_rows ON DELETE CASCADE,
            column_id INTEGER NOT NULL REFERENCES grid_columns ON DELETE CASCADE,
            content TEXT NOT NULL,
            was_indexed INTEGER NOT NULL
        );
        CREATE INDEX grid_cells_place ON grid_cells (row_id, column_id);
        CREATE TABLE reviews (
            answer_id INTEGER PRIMARY KEY REFERENCES answers ON DELETE CASCADE,
            correction TEXT NOT NULL  -- '' if the answer was verified as it stands
        );
        CREATE TABLE checklists (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE);
        CREATE TABLE checklist_questions (
            id INTEGER PRIMARY KEY,
            checklist INTEGER NOT NULL REFERENCES checklists ON DELETE CASCADE,
            question TEXT NOT NULL,
            is_section INTEGER NOT NULL
        );
        CREATE TABLE kept_lists (id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL);
        CREATE TABLE kept_items (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            list INTEGER NOT NULL REFERENCES kept_lists ON DELETE CASCADE,
            position INTEGER NOT NULL,
            answer_id INTEGER REFERENCES answers ON DELETE SET NULL,
            body TEXT NOT NULL,
            note TEXT NOT NULL,
            -- What the user had said of its answer when that left the history.
            last_correction TEXT,
            last_objection TEXT
        );
        CREATE INDEX kept_items_answer ON kept_items (answer_id);
        CREATE TRIGGER keep_last_word BEFORE DELETE ON answers BEGIN
            UPDATE kept_items SET last_correction = (SELECT correction FROM reviews WHERE answer_id = OLD.id),
                last_objection = (SELECT correction FROM feedback WHERE answer_id = OLD.id AND kind = 'dislike')
            WHERE answer_id = OLD.id; END;
        -- Each stored comparison becomes a grid of one column, with a row for each answer.
        INSERT INTO grid_columns (id, grid, question, is_section, position)
            SELECT conversation_id, conversation_id, min(question), min(
                json_extract(body, '$.kind') IN ('section', 'refusal')
            ) AND max(json_extract(body, '$.kind') = 'section'), 0
            FROM answers WHERE conversation_id IN (SELECT id FROM conversations WHERE kind = 'comparison')
            GROUP BY conversation_id;
        INSERT INTO grid_rows (id, grid, name, content)
            SELECT id, conversation_id, document,
                coalesce(json_extract(body, '$.evidence[0].content'), json_extract(body, '$.nearest[0].content'), '')
            FROM answers WHERE conversation_id IN (SELECT grid FROM grid_columns);
        INSERT INTO grid_cells SELECT id, id, grid, content, 1 FROM grid_rows
        """,
    )


@migrations()
def m007_versions(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE editions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            content_id INTEGER NOT NULL UNIQUE REFERENCES contents ON DELETE CASCADE,
            body BLOB NOT NULL
        );
        CREATE TABLE arranged (
            entry_id INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
            family INTEGER NOT NULL,
            place INTEGER NOT NULL
        )
        """,
    )
