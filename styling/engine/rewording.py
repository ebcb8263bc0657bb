"""Rewrites a sentence before keywords are sought in it, so that a stray one does not decide."""

import re

from wardrobe.vocabulary.terms import fold

CLAUSE_BREAK = re.compile(r"([,;.!?:]+(?=\s|$)|[()\n]|\s[-–—]\s)")
_TO_ITS_END = r".*?(?= (then|followed by|and|before|after)\b|$)"
_BOUGHT = r"gifts?|presents?|cards?|invit\w+"
_CHILD = (
    r"kid|son|daughter|child|children|nephew|niece|grandson|granddaughter|grandkid|boy|girl"
    r"|lad|youngest|eldest|oldest|twin"
)
_PLAYED = (
    r"football|soccer|rugby|cricket|hockey|netball|baseball|softball|lacrosse|tennis|match|game"
    r"|footy|tournament|track meet|cross country"
)
_ELDER = (
    r"nan|nana|nanna|gran|granny|grandma|grandad|granddad|grandpa|grandmother|grandfather|uncle"
    r"|aunt|auntie"
)
_KIN = (
    rf"{_ELDER}|mum|mom|mam|dad|mother|father|sister|brother|cousin|son|daughter|friend|mate|pal"
    r"|bestie|buddy|girl|lad|family"
)
_BREEDS = (
    r"spaniel|cocker|springer|labrador|retriever|collie|terrier|lurcher|whippet|beagle|poodle|pug"
    r"|cockapoo|labradoodle|goldendoodle|dachshund|corgi|staffie|westie|jack russell|schnauzer"
    r"|german shepherd|pooch|mutt|doggo|doggy|hound|pup|puppy"
)
_ROOMS = (
    r"room|bedroom|bathroom|kitchen|hall|hallway|landing|stair|lounge|nursery|wall|ceiling|door"
    r"|deck|decking|fence|porch|veranda|verandah|floor|cabinet|basement|loo|ensuite"
)
_LOADS = (
    r"furniture|boxes|sofa|couch|piano|wardrobe|fridge|mattress|washing machine|stuff|belongings"
)
_OCCASIONS = r"wedding|funeral|eulogy|party|gala|christening|hen do|stag do|marathon|hike|holiday"
_FITTED_IN = r"gym|run|swim|yoga|pub|pint|drinks|coffee|brunch|lunch|shopping|dentist"
_SOCIAL = r"dinner|drinks|pub|pint|coffee|brunch|curry|pizza|meal|night out"
_TOPICS = (
    r"swimming|swim|marathon|gym|golf|ski|yoga|beach|festival|tennis|football|cycling|running|gala"
    r"|hiking|camping|party|wedding|funeral|church|spa|garden|pub|restaurant|theatre|hospital"
)
_AGENDAS = (
    r"budget|refurb\w*|contract|proposal|strategy|campaign|account|sponsorship|funding|tender"
    r"|policy|figures|sales|marketing|roadmap|procurement|rollout|redevelopment|pricing|app"
    r"|upgrade|guest list|seating plan|grant|bid|brochure|website|report|spreadsheet|invoices?"
    r"|planning (sync|meeting|call|session|committee)"
)
_WHOSE = r"(the|my|our|his|her|their|a|some)"
# Who a meeting is with may have any name: "Pitch to Alpine Ski Tours".
COMPANY_NAME = re.compile(
    r"((?:[Pp]itch|[Mm]eeting|[Cc]all|[Dd]emo|[Pp]resent\w+|[Ii]nterview) (?:to|with|at|for))"
    r"(?: (?:[A-Z][a-z]+|&)){2,}"
)
# Each is applied to one clause at a time.
REWORDINGS = (
    # Other words for the same thing.
    (re.compile(r"\bw (?=\w)"), "with "),
    (re.compile(r"\b(bday|b day)\b"), "birthday"),
    (re.compile(r"\bappts?\b"), "appointment"),
    (re.compile(r"\bfest\b"), "festival"),
    (re.compile(r"\b(its|is) lashing\b"), "raining"),
    (
        re.compile(r"\b(along|down|on) (the |\w+ )?prom\b(?! night| committee)"),
        "along the seafront",
    ),
    (re.compile(r"^(?!gym|run)[a-z]{2} ?\d{1,4} (?=to \w+)"), "flight "),
    (re.compile(r"\b(wont|doesnt|dont) let \w+ in (with|in|wearing) .*"), ""),
    (re.compile(r"\bwork(ing)? (from|out of) (the|our) (?!home)(\w+ ){1,2}office\b"), "office"),
    (re.compile(r"\b(ferry|tram|coach|boat) (from \w+ )?(?=(in)?to (work|the office))"), ""),
    (re.compile(rf"\b({_BREEDS})s?\b(?! class| yoga)"), "dog"),
    (re.compile(r"\b(\d+)(mi|miles?)\b"), r"\1 miles"),
    (re.compile(r"\b(instead of|rather than)\b"), "not"),
    (re.compile(r"\b(\w+) ((is|was|got|has been) )?(cancell?ed|called off|postponed)\b"), r"no \1"),
    # What is plainly on another day.
    (re.compile(r".*\b((isnt|not|arent) (until|till)|(was|were) (yesterday|last \w+))\b.*"), ""),
    (re.compile(r"\bproject \w+( \w+)?$"), "project"),
    # Turns of phrase that only borrow a keyword.
    (re.compile(r"\b(runn?(ing)? (late|behind)|(up to|out of|due) date|\w+s sake)\b"), ""),
    (re.compile(r"\b(work(ing)? out (what|how|which)|(would|will|that|might) works?)\b"), ""),
    (
        re.compile(
            r"\b((day|week|night|time)s? running|"
            r"in the long run|(dry|trial|test|dummy) run|run (through|out of|down)|run by"
            r"|runn?ing (low|out|on empty)|wak(e|ing) up|ballpark figures?|on board|third party"
            r"|free trial|pitch (black|dark)|mountains? of|piece of cake|deep dive|for the sake"
            r"|surfing the (web|net)|climbing the walls|hav(e|ing) a ball|(on|drop\w*) the ball"
            r"|miles (away|from)|save the date|call it a day|walk ?through|wake of"
            r"|(price|rate|fare|rent|tax) hikes?)\b"
        ),
        "",
    ),
    (
        re.compile(r"\b(runn?ing|run) (?=(a|an|the|our) (\w+ )?(workshop|meeting|session|course))"),
        "",
    ),
    (re.compile(r"\brunn?ing (?=(the )?(exhibits|numbers|slides|reports|tests|payroll|desk))"), ""),
    (re.compile(r"\b(the )?\w+(s| is) (shut|closed)\b|\b(for|before) (the )?\w+ season\b"), ""),
    (re.compile(r"\b\w+ (club|team|society) (?=pub|social|drinks|dinner|quiz|curry|agm)"), ""),
    (re.compile(r"\bknock(ing)? out (?=\d)"), "running "),
    (re.compile(r"\bmarathon (?=(of )?(meeting|session|stud|revis|clean|bak|shift|call))"), ""),
    (re.compile(r"\b(runn?ing|dashing|rushing) (around|about|round) (town|all day)\b"), "errand"),
    (re.compile(r"\b(is|are|its|be|feels?|looks?) like an? \w+( \w+)?$"), ""),
    # An address or a landmark is not where the day is spent.
    (
        re.compile(
            r"\b(church|chapel|temple|abbey|market|castle|court|beach|park|school|college|mountain"
            r"|forest|farm|station|hospital) (street|st|road|rd|lane|avenue|ave|view)\b"
            r"|\b(near|opposite|next to|next door to|across from|round the corner from) the \w+"
            r"|\bearls court\b|\btottenham court road\b|\btemple bar\b"
        ),
        "",
    ),
    (
        re.compile(
            r"\b(night|stay|staying|stopping) in (?!(with|tonight|today|tomorrow|all|for|to|and|on"
            r"|this|bed|my|because|as|so|while|front|at home|the (house|flat|warm)|\w+ing)\b)"
        ),
        r"\1 at ",
    ),
    # What has been and gone.
    (re.compile(r"\b(?<!straight )(?<!going )from (\w+ing|the gym|yoga|football|rugby)\b"), ""),
    (re.compile(r"^(?!i )(the |all the )?\w+ will be (in|wearing) \w+$"), ""),
    (re.compile(r"\b(last nights|yesterdays|last weeks) \w+( (party|do|dinner))?\b"), ""),
    (
        re.compile(
            r"\b(recovering|hungover|sore|aching|knackered|shattered|exhausted|tired) (from|after) "
            rf"{_TO_ITS_END}"
        ),
        r"\1",
    ),
    (
        re.compile(rf"\b(day|morning) after {_WHOSE} (wedding|party|marathon|gala)$"),
        "morning after",
    ),
    # What is on a screen or a page is not happening.
    (
        re.compile(
            r"\b(\w+ ){1,4}on (the )?(telly|box|iplayer|netflix|youtube)\b"
            r"|\bwatch\w* (\w+ ){0,5}on (the )?(tv|television)\b"
            r"|\b(binge watching|bingeing|binging|rewatching) .*"
        ),
        "watching tv",
    ),
    (
        re.compile(
            r"\b(film|movie|documentary|book|podcast|essay|lecture|seminar|exhibition|webinar"
            rf"|presentation|report) (about|on (?!the \d|\w+day)) ?{_TO_ITS_END}"
        ),
        r"\1",
    ),
    # Things that are said in too many ways to list.
    (
        re.compile(rf"\bmeeting (up )?(with )?(?=(my |the |an? |some )?(old )?({_KIN})s?\b)"),
        "seeing ",
    ),
    (
        re.compile(
            rf"\bgiv(e|ing) {_WHOSE} (\w+ )?(daughter|sister|niece|girl|mum|mom|bride) away\b"
            r"|\b(gett?ing|gets?|being|to be) (married|hitched|wed)\b"
        ),
        "wedding",
    ),
    (
        re.compile(
            rf"\b({_ELDER})s (send off|sendoff|viewing|memorial|service|wake)\b"
            rf"|\blay(ing)? (\w+ ){{1,3}}to rest\b|\bscatter\w* (\w+ ){{1,3}}ashes\b"
            rf"|\b(bury|(last|final) goodbyes? to) (my |our )?({_KIN})\b"
        ),
        "funeral",
    ),
    (
        re.compile(
            r"\b(walk|walking|take|taking|exercising) (the|my|our|\w+s) (\w+ )?dogs?\b"
            r"(?! (\w+ ){0,3}(vets?|groomers?|kennels|jabs|shots))"
        ),
        "dog walk",
    ),
    (
        re.compile(rf"\b(minding|looking after) {_WHOSE} (baby|kids|twins|grand\w+n)\b"),
        "babysitting",
    ),
    (re.compile(r"\btak(e|ing) (the|my|our) (dog|cat)s? (?=to|for)"), ""),
    (
        re.compile(
            r"\b(watch|watching|mind|minding|looking after|look after) (the|my|our|\w+s) "
            r"(kids|baby|twins|grandkids|grandchildren|children|grandson|granddaughter|niece"
            r"|nephew|little ones?)\b(?! (play|compete|run|race|in|at|swim|perform|dance))"
        ),
        "babysitting",
    ),
    (
        re.compile(
            r"\bhelp(ing)? (\w+ ){1,3}(move|moving|flit)\b"
            r"|\b(move|moving|shift|shifting|lug|lugging|haul|hauling|carry|carrying|lifting) "
            rf"(\w+ ){{0,3}}({_LOADS})\b"
        ),
        "moving house",
    ),
    (
        re.compile(
            r"\b(paint|painting|oiling|staining|sealing|repaint|strip|stripping|sand|tile"
            r"|plaster|skim|doing up|redoing"
            rf"|fitting|gutting) (\w+ ){{0,3}}({_ROOMS})s?\b"
            r"|\b(clear|clearing|clean|cleaning|sort|sorting|empty|emptying|tidying|tackling) "
            r"(out |up )?(\w+ ){0,2}(garage|loft|attic|shed|basement|cellar)\b"
        ),
        "decorating",
    ),
    (re.compile(r"\bpaint(ing)? (the town( red)?)\b"), "night out"),
    (re.compile(r"\bpaint(ing)? my (toe)?nails\b"), "manicure"),
    (
        re.compile(
            r"\b(cut|cutting|trim|trimming|tidy|tidying|clear|clearing|sort|sorting|tackling|doing"
            r"|watering|sweeping) (back |up |out )?(the|my|our|\w+s) (\w+ )?"
            r"(garden|grass|lawn|yard|backyard|hedges?|leaves|borders|trees?|bushes)\b"
        ),
        "gardening",
    ),
    (
        re.compile(
            r"\b(making|cooking|cook) (\w+ ){0,2}"
            r"(dinner|supper|curry|roast|lasagne|lasagna|tacos|pasta|pizza|soup|stew|pancakes)\b"
            r"(?! (reservation|plans|party|for (my |a )?date))"
        ),
        "cooking dinner",
    ),
    (
        re.compile(
            r"\b(climb|climbing|bagging|going up|walk up|walking up) "
            r"(mount|mt|ben|\w+ (fell|pike|tor|peak|hill|mountain))\b"
            r"|\b(walk|walking) the (\w+ ){1,2}(way|trail|path)\b"
        ),
        "hike",
    ),
    (
        re.compile(r"\b(ride|riding|cycle|cycling|biking) (\w+ ){0,2}\d+ ?(k|km|miles)\b"),
        "road ride",
    ),
    (
        re.compile(
            r"\b\d+ ?(k|km|miles?) (bike |cycle )?(ride|cycle|spin|on the bike)\b(.* on the bike)?"
        ),
        "road ride",
    ),
    (re.compile(r"\bon (the|my) (road |gravel |mountain )bike\b"), "long road ride"),
    (re.compile(r"\b\d+ ?(k|km) (walk|hike|trek)\b|\bwalk(ing)? \d+ ?(k|km|miles)\b"), "hike"),
    (re.compile(r"\b\d+ ?(k|km|m) (of )?(laps|lengths|swim|freestyle)\b"), "lane swim"),
    (re.compile(r"\b(run|running|easy|steady|quick|fast) \d+ ?(k|km|miles)\b"), "long run"),
    (re.compile(r"^(an? )?(easy|steady|recovery) \d+ (?=on|along|round|around|with)"), "long run "),
    (
        re.compile(r"\b(shift|working|serving) (at|for) an? (\w+ )?(wedding|gala|ball|banquet)\b"),
        "catering shift",
    ),
    (
        re.compile(
            r"\b(for|out for|having|getting) (an?|some) "
            r"(indian|chinese|thai|mexican)\b(?! wedding| visa| lesson| massage)"
        ),
        "curry night",
    ),
    (
        re.compile(
            rf"\b(?<!day )(writing|planning|organi[sz]ing|researching) {_WHOSE} "
            rf"(\w+ )?({_OCCASIONS})\b( speech)?"
        ),
        "life admin",
    ),
    (
        re.compile(
            r"\b(swapp?(ing)?|chang(e|ing)|rotat(e|ing)|fix(ing)?|replac(e|ing)|bleed(ing)?) "
            r"(the|my|our) (\w+ )?(tires|tyres|oil|brakes|brake pads|exhaust|clutch cable)\b"
        ),
        "decorating",
    ),
    (re.compile(r"\bnot (working from home|wfh)\b"), "office"),
    (re.compile(r"\bwake at \d\w*$"), ""),
    (re.compile(r"^catch ?up with (?!hr$|it$|finance$|marketing$|sales$)\w+$"), "seeing friends"),
    (
        re.compile(
            r"\bworking at (the |a )?(garden cent\w+|shop|store|supermarket|mall|cinema|zoo|pub|bar"
            r"|restaurant|bakery|salon|tesco|asda|walmart|target|costco|mcdonalds|starbucks)\b"
        ),
        "retail shift",
    ),
    (re.compile(r"\b(walk|walking) (the|my|our) (\w+s )?labs?\b"), "dog walk"),
    (re.compile(r"\bsupporting \w+ (at|in) (his|her|their) \w+"), "spectating"),
    # To fancy something is not to be fancy.
    (re.compile(r"\b(i|we|dont|really|quite) fancy\b|^fancy (?=(an?|some) )"), ""),
    (re.compile(r"\b(nothing|not|nowhere) (too |very |that )?(fancy|posh)\b"), "low key"),
    (re.compile(r"\bdriv(e|ing) \d+ miles\b|\b\d+ miles? drive\b"), "long drive"),
    (re.compile(r"\b(pick|picking|drop|dropping) \w+ (up|off) (at|from) (the )?\w+"), "errand"),
    (re.compile(r"^(work|office)( today| as usual| again)?(?=$| and )"), "day at work"),
    # What is only fitted in around the day is made an aside.
    (
        re.compile(rf"\b({_FITTED_IN}) (at lunch|at lunchtime|afterwards|after)$"),
        r"after \1",
    ),
    (re.compile(r"\bmight (?=watch|pop|nip|swim|grab)"), "after "),
    (
        re.compile(r"^(need to |have to |got to )?(pick|grab|stop|drop).* on the way( \w+)?$"),
        "after errand",
    ),
    (re.compile(r"\bafter (a|two|three|\d+) (week|day|month|fortnight)s? (on|in|at|of) .*"), ""),
    (
        re.compile(
            r"\b(haircut|nails done|hair done|shopping|packing|revising|prepping|practi[cs]ing) "
            rf"for {_WHOSE} (\w+ )?({_OCCASIONS}|interview)\b"
        ),
        r"\1",
    ),
    (re.compile(r"\b(cinema|movies|pictures) (to see|for) .*"), "cinema"),
    (re.compile(rf"\bto (hear|talk|gossip) (all )?about {_TO_ITS_END}"), ""),
    # Who the company is says nothing of the plan.
    (
        re.compile(
            rf"\b({_SOCIAL}) with (the|my|our|some) (\w+ ){{1,3}}"
            r"(club|group|society|lot|crowd|crew|gang|girls|boys|guys|ladies|mates|friends)\b"
        ),
        r"\1",
    ),
    (re.compile(r"\b(\w+ )?(doctor|doc|gp|physio|dermatologist) (says|said|told me|wants)\b"), ""),
    # What is done at a desk or at home does not move the day elsewhere.
    (
        re.compile(
            r"\b((in the |at the )?office|at my desk|at work|office day|desk day|in the shop) "
            r"(all day )?(finali[sz]ing|writing|doing|working on|sorting|planning|preparing|booking"
            rf"|reviewing|drafting|editing|processing|setting up|organi[sz]ing) {_TO_ITS_END}"
            r"( and the \w+ \w+$)?"
        ),
        "day at work",
    ),
    (
        re.compile(r"\b(home all day|at home|indoors) (playing|watching|reading|planning) .*"),
        "home all day",
    ),
    (
        re.compile(
            r"\b(behind on|out of clean|run out of|havent done) (the |my )?(laundry|washing)\b"
        ),
        "",
    ),
    (
        re.compile(
            r"^(morning |early |quick |short |easy )?run(?=$| (before|after|with|at|this|then)\b)"
        ),
        "go for a run",
    ),
    (re.compile(r"\b(loop|river|park|canal|trail|usual|my) run again$"), "go for a run"),
    # What a meeting is about is not what it is.
    (
        re.compile(rf"\b(meeting|call|chat|talk|catch up) (about|re|on|to plan) {_TO_ITS_END}"),
        r"\1",
    ),
    (re.compile(rf"\b({_TOPICS})s? (\w+ )?(?=({_AGENDAS})\b)"), ""),
    (re.compile(rf"\b(discuss\w*|regarding|budget for) {_TO_ITS_END}"), "project"),
    # Someone else's sport is watched, and their lesson is an errand.
    (re.compile(rf"\b({_CHILD})s (under \w+ |u\d+s? )?({_PLAYED})\b"), "spectating"),
    (
        re.compile(rf"\b({_CHILD})s? (is |are )?(playing|plays|has|have) (an? )?({_PLAYED})\b"),
        "spectating",
    ),
    (
        re.compile(
            rf"\b(take|taking|driving|running) (the|my|our) ({_CHILD})s? to "
            rf"({_PLAYED}|swimming|ballet|karate|judo|dance|gymnastics|school)\b( \w+)?"
        ),
        "errand",
    ),
    (
        re.compile(
            rf"\b({_CHILD})s (swim\w*|ballet|karate|judo|dance|gym\w*)\b"
            r"|\b(dropp?(ing)?|ferrying|collecting|picking up) (\w+ ){1,3}(at|from) "
            rf"{_TO_ITS_END}"
        ),
        "errand",
    ),
    # Getting ready for an occasion is an errand.
    (
        re.compile(
            r"^(to ?do |reminder |(i )?(need|got|have) to |must )?"
            r"(buy(ing)?|order|book|reserve|pay|rsvp|cancel|renew|shop(ping)? for) "
            r"(?!(in|club|group|launch|signing|fair|tour|reading|review|rise|day|team)\b)"
            rf"{_TO_ITS_END}"
            r"|\b(collect(ing)?|pick(ing)? up|drop(ping)? off|return(ing)?|wrap|send|get|find|buy"
            r"|buying|choose|choosing|shopping for) (\w+ ){0,3}"
            rf"({_BOUGHT}|flowers|cake|suit|tux|dress|outfit|shoes|tickets?)( (for"
            rf"|from) {_TO_ITS_END}|$)"
            r"|\b(wedding|funeral|graduation|christening|prom|gala|anniversary|party"
            r"|bridesmaid|tux) "
            rf"({_BOUGHT}|planning|budget|flowers|"
            r"(dress |suit |outfit )?(fitting|shopping))\b"
        ),
        "errand",
    ),
)


def reword(text: str) -> str:
    """Clauses are joined by a word that no phrase starts or ends with."""
    clauses = []
    for clause in map(fold, CLAUSE_BREAK.split(COMPANY_NAME.sub(r"\1", text))[::2]):
        for pattern, replacement in REWORDINGS:
            clause = pattern.sub(replacement, clause)
        clauses.append(clause)
    return " and ".join(filter(None, clauses))
