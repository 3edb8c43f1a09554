-- How each source was read, so that a better reader can read it again.
ALTER TABLE sources ADD COLUMN reader TEXT NOT NULL DEFAULT '0';

-- Who wrote the chat messages that were not taken as the owner's. Empty where the record does not say.
CREATE TABLE chat_senders (
    session INTEGER NOT NULL,
    platform TEXT NOT NULL,
    sender TEXT NOT NULL,
    PRIMARY KEY (session, platform, sender)
) WITHOUT ROWID;
