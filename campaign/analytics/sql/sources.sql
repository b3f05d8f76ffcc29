-- What the documented tables are made from.

-- `moment` sorts facts into story order.
CREATE VIEW log.facts AS
SELECT step, n, seq, (step << 32) + seq AS moment, session, mission, fight, turn, clock - later AS clock, fact, who, data
FROM log.revised_facts JOIN log.story USING (version, n);

CREATE VIEW log.cast AS
SELECT * EXCLUDE (entered), row_number() OVER (ORDER BY entered) AS entrance FROM log.people;

-- Each stretch of the story in which a PC was alive and on stage, and whether their player was there.
CREATE VIEW log.presence AS
WITH states AS (
    SELECT
        character,
        entrance,
        step,
        moment,
        fact NOT IN ('removed')
            AND coalesce(last(CASE fact WHEN 'died' THEN false WHEN 'revived' THEN true END IGNORE NULLS) OVER so_far, true)
            AS alive,
        coalesce(last((data->>'present')::BOOLEAN IGNORE NULLS) OVER so_far, true) AS present,
        lead(step, 1, 9223372036854775807) OVER so_far AS until
    FROM log.facts JOIN log.cast ON id = who AND side = 'pc'
    WHERE fact IN ('entered', 'attended', 'died', 'revived', 'removed')
    WINDOW so_far AS (PARTITION BY who ORDER BY moment)
)
SELECT character, entrance, present, step AS since, until FROM states WHERE alive AND until > step;
