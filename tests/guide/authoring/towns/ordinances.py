"""Invented ordinances, in the manners of several states."""

# ruff: noqa: E501

import re
from pathlib import Path

PAGE = (Path(__file__).parents[4] / "docs" / "adding-a-town.md").read_text(encoding="utf-8")
MILL_CREEK = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1]

TEXAS = """\
ARTICLE 9. STORMWATER

Sec. 9-1. General prohibition.
(a) A person commits an offense if he introduces to the MS4 a flow that is not composed entirely of stormwater.
(b) It is an affirmative defense that the discharge came only from:
(1) Fire fighting;
(2) Hydrant flushing, excluding water that was superchlorinated;
(3) Lawn watering;
(4) A footing drain or sump pump, if it is clean;
(5) Individual residential car washing;
(6) A swimming pool that holds no harmful amount of chlorine;
(7) A source authorized by a TPDES permit.

Sec. 9-2. Specific prohibitions.
(a) No person shall pour any of these into the MS4:
(1) Vehicle wash water from a commercial lot;
(2) Filter backwash from a swimming pool or spa;
(3) Swimming pool water containing chlorine.
(b) No person shall keep an illicit connection to the MS4.

Sec. 9-3. Reporting a spill.
Whoever causes a spill shall notify the director within 24 hours after learning of it. That person shall
send a written report within fifteen (15) days after the release.

Sec. 9-4. Reconsideration.
(a) A person who gets a notice of violation may petition for reconsideration within 20 days of receipt of the notice.
(b) The director shall hold a hearing within 14 days after the petition is filed.
(c) A decision of the city council may be appealed to district court within 30 days.

Sec. 9-5. Penalties.
(a) A violation is a misdemeanor, punishable by a fine not to exceed two thousand dollars ($2,000.00).
Each day that it lasts is a separate offense.
(b) The city may also sue for a civil penalty of not more than $5,000 a day.
"""

MASSACHUSETTS = """\
Chapter 210 Discharges to the Storm Drain

§ 210-1 Prohibited activities.
A. No person shall dump any pollutant or non-stormwater flow into the town's storm drain system or into a watercourse.
B. No person shall build or keep any illicit connection to the storm drain system.

§ 210-2 Exemptions.
A. Waterline flushing;
B. Flow from potable water sources, with the exception of lawn watering;
C. Springs;
D. Water from outside foundation drains, crawl space pumps or air conditioners;
E. Water from individual residential car washing without soap;
F. Discharge from a dechlorinated swimming pool, provided it has stood a week;
G. Dye testing, with prior written approval of the Board.

§ 210-3 Enforcement.
A. Within thirty (30) days after completing a cleanup, the Board shall notify the owner of its costs. The owner may file a protest of the amount within twenty (20) days of receipt of that notice.
B. A violator shall be fined $100 for the first offense, $200 for the second offense, and $300 for the third and each
subsequent offense.
"""

WISCONSIN = """\
CHAPTER 30 STORM SEWERS

30.01 Illicit discharges.
(1) PROHIBITION. No person may discharge to the storm sewer anything other than storm water.
(2) EXEMPTIONS. These flows are not considered illicit discharges:
(a) Those authorized by a WPDES permit.
(b) Those from landscape irrigation, springs, sump pumps, foundation drains, dechlorinated pools and street washing.
(3) CONNECTIONS. No person may connect a pipe to the storm sewer without a permit from the engineer.

30.02 Appeals.
An aggrieved person has 30 days after the date of an order to appeal to the board. The board shall
decide the appeal within 60 days.

30.03 Forfeiture.
A violator shall forfeit not less than $50 nor more than $500, with the costs of prosecution.
"""

RUN_ON = (
    "Chapter 8.40 - STORM DRAINS\n"
    "8.40.010 - Bans. A.  General. The City of Elk Falls, Ohio, finds that clean water is worth a good deal. "
    "B.  Prohibitions. 1.  No person shall pour any pollutant into a storm drain. 2.  It is unlawful to keep an "
    "illicit connection. 3.  Days of grace are not given, whatever the season or the size of the property may be.\n"
    "8.40.020 - Appeals. A. Any owner may be heard by the council, in person or through an agent of their choice, "
    "at any of its ordinary meetings. B. An appeal must be filed within twelve days from the date of the notice. "
    "C. The council's word is final, and the clerk shall keep a record of it in the minute book of the city.\n"
)
