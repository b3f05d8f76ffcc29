-- Medics
-- chart: treatments, successes by character
SELECT
    character,
    count(*) AS treatments,
    count(*) FILTER (success) AS successes,
    count(DISTINCT patient) AS patients,
    coalesce(sum(relief), 0) AS relief,
    count(*) FILTER (saved) AS saved
FROM treatments
SEMI JOIN asked.characters USING (character)
SEMI JOIN asked.actions USING (n)
GROUP BY character
ORDER BY successes DESC, relief DESC, character;
