-- Casualties
SELECT
    character,
    side,
    coalesce(wounds, 0) AS wounds,
    dead,
    killed_by,
    cause
FROM characters
LEFT JOIN (SELECT character, count(*) AS wounds FROM injuries WHERE wound GROUP BY character) USING (character)
LEFT JOIN (SELECT character, killed_by, cause FROM deaths) USING (character)
ORDER BY side DESC, n, length(id), id;
