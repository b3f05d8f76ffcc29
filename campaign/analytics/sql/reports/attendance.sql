-- Attendance
-- chart: sessions, missed by character
WITH came AS (
    SELECT
        character,
        count(*) FILTER (present) AS sessions,
        count(*) FILTER (NOT present) AS missed,
        max(session) FILTER (present) AS last_session
    FROM attendance
    SEMI JOIN asked.actions USING (session)
    GROUP BY character
),
went AS (
    SELECT character, count(*) AS missions FROM teams SEMI JOIN asked.actions USING (mission) GROUP BY character
)
SELECT
    character,
    coalesce(sessions, 0) AS sessions,
    coalesce(missed, 0) AS missed,
    coalesce(missions, 0) AS missions,
    last_session
FROM asked.characters
LEFT JOIN came USING (character)
LEFT JOIN went USING (character)
WHERE side = 'pc'
ORDER BY entrance;
