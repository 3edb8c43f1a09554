"""Word lists: English function words, and the words that software teams everywhere share."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(group.split()) for group in text.split(","))


FUNCTION_WORDS = _words(
    """a about above actually after again ah all already also always am an and another any anymore anything
    anyway anywhere are aren't as at avoid back be because been before being bit both btw but by can can't
    cannot cool could couldn't did didn't do does doesn't doing don't done dont each either else etc even ever
    every everytime everything everywhere few
    for from further get gets getting go goes going good got great had has
    have haven't having he her here hey him his hmm how i i'd i'll i'm i've if in instead into is isn't it
    it's its just kind last least let let's lets like little lot many may maybe me might more most much must
    my need needed needs never next nice no nor not nothing now of off oh ok okay on once one ones only onto
    or other others our out over own per perhaps please pls possible probably quite rather really remember
    right same shall she should shouldn't since so some something still stuff such sure than thank thanks
    that that's the their them then there there's these they they're thing things think this those though
    through time to too under unless until up us very via want was wasn't way we we'll we're we've well were
    what what's whatever when whenever where wherever whether which while who why will with within without
    won't would wouldn't yeah yep yes yet you you're you've your"""
)

VERBS = _words(
    """add address adjust align allow amend analyse analyze annotate answer append apply archive ask assert
    assign assume attach avoid base benchmark branch break bring build bump bypass cache call capture catch
    change check choose clean clear close comment commit compare compile configure confirm continue convert
    copy cover create cut debug declare define delegate delete deploy describe disable discuss do document
    draft drop edit enable escape evaluate examine explain export expose extend extract favor favour fetch
    file fill find finish fix flag follow force force-push format generate give group guess handle hardcode
    hard-code hide ignore implement import include indent inline insert install introduce investigate invoke
    keep label leave limit link lint list load lock log look make mark measure mention merge migrate mock
    modify move name note open override overwrite paginate parse pass paste pick pin place point post prefer
    prefix print proceed publish pull push put quote raise read rebase rebuild record redo reduce refactor
    reference reformat refresh regenerate register release reload remove rename reorder replace reply report
    rerun re-run reset resolve respond restart restore retry return reuse revert review rewrite run sanitize
    save search see send separate set share ship show sign silence simplify skip sort specify spell split
    squash stage start stash stay stick stop store strip summarise summarize suppress swallow switch sync tag
    take talk target tell test throw touch track translate treat trim try turn unify update upgrade upload
    use validate verify wait warn work wrap write"""
)

PREDICATES = _words(
    """is are was were has have had isn't aren't doesn't does will would should must can seems looks fails
    failed failing works of still we you i"""
)
"""The word before one of these is not an imperative, as in "build is red"."""

STEERING_VERBS = _words(
    """address analyse analyze answer apply bring check compare continue debug describe discuss do evaluate
    examine explain find finish fix give help implement investigate list look proceed pull read redo resolve
    retry revert review search see show start stop summarise summarize take talk tell try wait work"""
)
"""They direct the task at hand, so hearing one often says nothing about a habit of the agent."""

WORK_VERBS = _words(
    """amend ask branch bump commit deploy edit force force-push format install lint merge mock push rebase
    regenerate release rename run squash stash tag test touch use"""
)
"""They name what the agent does, where "show" or "return" name what the product does."""

SYNONYMS = _groups(
    """add create write make include introduce insert, remove delete drop strip,
    change edit modify touch alter adjust, update refresh sync, run execute invoke rerun re-run,
    use prefer favor favour stick switch, reply respond answer, check verify validate confirm ensure,
    test spec unittest, doc docs documentation document, pr mr, issue ticket, folder directory dir,
    repo repository codebase, config configuration, dependency dep library lib, function func method,
    duplicate duplication dup replicate replication, log logger, error exception err, lint linter,
    format fmt formatter reformat, main master trunk, database db, env environment, sha hash,
    parameter param argument arg, message msg, regenerate regen, short brief concise terse,
    secret credential password, british uk, hardcode hard-code hard-coded, subagent sub-agent,
    mention reference cite, translation locale i18n"""
)
"""The first word of a group stands for the rest."""

ROUTINE = _words(
    """add remove change update run use check fix make set move rename open close commit push merge rebase
    pull review look pr issue branch main plan code file comment feedback new first latest current local
    remote origin conflict message summary description task step option work bug error problem feature
    command function line repo project test start continue go ahead implement implementation two three
    put keep small simple quick whole rest part case version name ready follow-up follow output logic reply
    log old separate type force mention"""
)
"""What any day's requests are made of. An instruction is told apart by its other words."""

GENERAL = ROUTINE | _words(
    """accessibility agree annotation approach ask behavior behaviour broken build changelog clean common
    compatibility constant cover coverage dead debug dependency directly discuss doc draft duplicate edge
    end entry every exist extract fail failure fresh functionality handle hardcode helper hint individual
    integration lint log migration mock note obvious pass proper readme reduce redundant refactor regression
    release reply reuse say scope separate share short state string type unit unnecessary unrelated unused
    useful useless value e2e avoid format sha translation statement print secret leave magic number"""
)
"""Words that name nothing peculiar to one task."""

ARTEFACTS = _words("pr issue commit branch reply release deploy review merge push tag")
"""What a team's process produces. How these are made is convention, and seldom part of a task."""

CRAFT = _words(
    """any-type assertion branch changelog comment commit console.log dependency docstring emoji export global
    import inline lint lockfile logger migration mock pr print production server snapshot sudo test type"""
)
"""They belong to how software is made, not to what one product does."""

WORKINGS = _words(
    """api class code component config constant database doc endpoint function handler helper identifier
    interface issue module name package query readme release schema script secret sql variable"""
)
"""The parts that a program is built from. A demand on one of these is a convention, not a feature."""

ALTERNATIVES = _groups(
    """npm pnpm yarn bun, pip uv poetry pipenv conda, tabs spaces, british american, jest vitest mocha,
    camelcase snake_case kebab-case pascalcase, black ruff, rebase merge squash, single double,
    absolute relative, docker podman, maven gradle, english chinese japanese korean"""
)
"""Choosing one of a group gives up the others."""
