-- Casualties
-- chart: wounds by character
WITH wounded AS (
    SELECT character, count(*) AS wounds FROM injuries SEMI JOIN asked.actions USING (n) WHERE wound GROUP BY character
),
died AS (
    SELECT character, killed_by, cause FROM deaths WHERE asked.during(session, mission)
)
SELECT character, side, coalesce(wounds, 0) AS wounds, died.character IS NOT NULL AS dead, killed_by, cause
FROM asked.characters
LEFT JOIN wounded USING (character)
LEFT JOIN died USING (character)
ORDER BY side DESC, entrance;
