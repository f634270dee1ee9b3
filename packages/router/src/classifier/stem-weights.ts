// Written by bench/fit/route/main.ts.
export const STEM_WEIGHTS = `
=2.5 commi =2.2 pr =1.8 run =1.7 good =1.6 branc dev file =1.5 line remov ts спаси =1.4 thank комми =1.3 copy descr
inden just watch you заком этот =1.2 const link paste put readm those to убери =1.1 banne bump comit comme fetch fmt
move psuh push stash title url year обнов =1 alpha binar gitig green ignor inste issue lates leave ll prefi regen
spell text updat use workt =0.9 bit commt creat devel engli impor it mark me perfe perio pushe short that tidy todo
абзац комит =0.8 am dist folde forge headi markd nvmrc parag port rerun resta secti today верни ветку выров до допиш
запуш ои описа остав покаж порт туда центр =0.7 as aweso bye claud deadl divid execu far flip foo gette git invoi l
launc mysel nolin note ping pnpm renam see sette sort tick under warni алфав забеи замен кнопк недос необя обрат оглав
откро отсор подни помен поста пр правк сам стоп чуть =0.6 added backg bring bulle casin cat chang conve dashe diff
drop enabl expec grey hello hint label later licen lower mind mod now numbe oop open pls plura priva pull refer renom
rever rid runni sense simul space stop tag the they timeo tscon wait англи белым было джобу его отсту перек попра
синеи смерж фон чеинд я =0.5 agent alia apply bigge body borde cherr commm darke defau draft emoji eslin este excla
fixed font hi kick les littl local loggi margi menti merge momen more nope onto other paddi png re real reord repla
scrat scree scrol sign sligh strip suffi swap take thinn unins unsta wrap вотче време гетте год доста забыл загол
задач запущ класс код мертв напра образ оформ перег переф подва подтя почис прону сборк сгене сегод сетте скруг собер
списк ссылк стеша типы убеи углы шаги =0.4 add again bar bin boile bold built calle cargo cd clas conta corri delet
dir done excep expor false finis five forma full great impl incre index inlin le level lockf lodas off ok one packa
pin pop react rebui remem reope say serve sound still task temp their them type unexp unrel ve web went works yep yml
архив ветке дату дифф докер замет запиш запус игнор импор ключи конст короч меньш один отмен перен перес планы потом
пропу пушни серве скопи снапш созда сосед табы фаил форк хвати чекли число шрифт =0.3 align ancho anymo below buffe
compo dan dead en errat extra faute favic featu frapp hide host icon inuti korri lead mit name nit occur opena order
org our patch permi pleas print quote reade reado reduc save scrip sente singl skip sleep so submi tippf tmp unuse
util v4 websi white width в воити вход есть закро залеи запис измен какои лимит места на неисп перез поле проек пуш
пяти сообщ строк тень тесты увели удали умень эмодз =0.2 appen ci clean cli clien clipb close codeo conci confi conso
dark del e2e edito else em examp forgo fork going help here ich is item ja keep kill left limit mach misse morni nah
never not plan pro resol small snaps soll statu stuff symli there threa tldr true typec typo upgra v0 way windo y
верси загот компо конфи назов новыи опеча приду пробе прошл пути ридми там ты =0.1 accep adela alrea autho back been
bench bitte blank build butto co compi debug decid depre der docke dry e end even faca fai fire fixe githu globa hago
image job lefto lgtm low made many md messa nao need npm once os oui outda para pas previ relat rephr repos rewor same
sayin set shut si spot sugge super tab tackl tell trans und undo unit used userl varia vas wip больш даи их пока понял
принт прого смени текст фаилы черно =-0.1 above accor adici admin ago agree almos alter any anywh apart archi arqui
asses assoc assum auton avoid batch be becau belon betwe beyon billi blog bound brain buy cachi cance caref cart child
compl conce confu conne dale day deal deepe defin discu disen diver docum doesn eight ended epic exact exclu exhau
expon falha fallb fallo fatal feedb filen flatt form fresh frien funct gone got gpu gradu group guara gues hacky halve
heap high hosti idle indep into leak leake legac lint linux list lista lived logou machi manua map meant mecha mediu
mergi milli mis misal missi mocku nativ nesti nil noisy nothi obvio onboa outpu outsi overh p99 paper party path pedid
pegge pile place plugi point pool posit prior probl prop propo proto prove provi quadr rando range rathe reach readi
ready recom redo refre relia reply repro rethi reuse rule s3 scan scena segur seman senio sensi setti ship side skept
somet somew sourc stay struc stuck subtl succe suite tech tem tenan thous timin toget total trade tried trim tripl
ts234 tweak twelv typed ugly ui uniqu us utili vanis vazam vites want washe were while won wonde writi yet анали будет
бэкен введи ветки веток внутр всему всех выдер вынес выпад выпиш выясн гадат гонка данны движк дизаи долже жалоб завис
запро зарег идеи идет идут изучи иногд клику косты минут могу мои надеж нашу нибуд новым однов онбор опред отдае отсле
пишет пишут подде поими полаг поним постр прерв приор прихо проис пропа проси просл прост раз разбо ранжи регис решаю
ролеи сверь симли слабы снача сохра сравн сходя та такои твоя требо трети убира устра фильт хотя храни хук цифры части
чиниш экран этало =-0.2 analy anony atomi attri backp beheb behin best beste beta bisec borra bottl box callb canno ce
cette circu clear conco contr coord cpu css dato debt des detai detec diagn diagr dialo disab disca disco displ donne
drive du due edge eine elimi email entri esta explo failu fait famil fazer figur flow focu fonct foote front fuge
funca fyi gap god hace has hash healt hinzu hole hot hour hover infra injec instr inver join jump langu lock logo los
lot match merma minut mobil modal model monit monor moved mutat mytoo nan neces neede nice objec outer overw p1 p2
parti passw piece plann pode poke polli posso post proba profi race ran redun remin resum retry retur revok rf right s
scale sdk secon send sessi shard share siche skill spec stale stand stori strea style subco sympt tabel tabla terra
then tied toast toolt um untan using usuar vendo vite who worry worse writt wrote your zero адапт атома баг баги базы
берет ввод везде вехи взять висне внедр возоб вообщ ворке восст вот выпол гаран глоба готов грани групп дважд двена
для дням должн домен друго ее заним занят значе значо избав имя испра иссле какие карто клиен комме конца ленди логам
медле менят месте место минус монол надо нашем некот нельз ночны нужна обдум окно оно опрос остан откуд очень очере
очища памят плана плани плюсы полно превр прежд причи проан прото профи пряче пункт равно разби разло расск расхо
регул репоз рукам сбоям сверс секун скажи сказа скрин скрыв следу снеси совме так тепер теряе тремя тысяч узкое устои
устро утечк уязви фаило форма целик читае этапу этапы эти ядро языка =-0.3 abstr affec ahead algor altho andro appro
area aroun arriv async badge becom benac block botto bundl but call catch cause chown code codeb colou commo condi
consi convi corre curl custo das daten debou den desig didn domai drag dropd dupli early edit endle entwi essa etc
evalu expla expli faz few field filte fine flaki frame funci funda fur glob gorou grep half hand helpf heuri home
homeg inclu insid ios know laten log loop losch m mean migra mine mode must narro neste netwo nickn nutze occas old
older oldes opt or origi orm overv own parit past persi pick prism py recon refun regre rejec relea rende respo rm
runne savin schem setup sideb signa silen size skipp solut sorta sorti spani split step stick subag subfo summa sync
syste table than theme third touch track unhap unman view webso which wordi yes yeste аргум архит боков брауз весь
внима воспр время всеи вызыв вылез десят други дубли еще же заказ закры зачем инстр квадр копят корот кто кэшир левыи
лежит логи логир мерже механ милли миним наиде ним новую новые нужно оба обход опиши отрев падаю панел папку парсе
перев перех письм плаги повто подпи покры почем почищ почты прави преду при прило прини прова прод проду публи пусть
путь разош раньш раскр распа распу резул роуте свора синхр систе сложн соста спрое сторо страт телеф тольк тщате у
уведо упуск утек хуки цикли часов частн через эндпо =-0.4 alias alloc an appli backu bucke cache card certi clock
cramp criti datab doubl enum envir escap exist finde go growi guide in int kille last layer layou lazy let liter loadi
logic make menu mock most much my named nicer null opini panic parse patte plot prefe purge query recen regex resiz
roll rotat safe saved shall shoul slash spaci speic spinn stage strat tear tight times undef until worki админ библи
блоки вклад второ вылет дебаг делае делаи добав долгу домаш захар инъек кажет какое котор логге модел модул нажим
назва нарис начин непон непра но опубл остал ответ папке пару подкл подро польз после права прогр проце проще расси
режим релиз решен со специ сраба сумма сущес счита темну тему тест типов упавш ускор услов фикс чем чтобы шапку элеме
эта этого =-0.5 actio app are backe base big break bug charg conte ctx cut date destr direc dns durat e0308 elaps
empty engin entir exit fall feel follo happe hardc have impro input integ inval inves long misma new notif of pipel
postg prima proof repo route row some sqlit stagi store sure term ticke token turn unnam unset up value wheth whole
worke yaml базу выбра диск докум если иконк интер испол лучше мигра мы наезж нет ника нужен объяс ок опять отдел отлич
отфор офлаи очист парол первы почин предл приве приме про пробл продо проид пусто разде разре регре рефак ругае сброс
сдела скрип спосо старт стары флаг хелпе хешир хочу экспо =-0.6 a acros activ asser away bette broke by click diffe
disk each event firew first goe graph hm i im inter isn its json keybo la like locki lose over passe pre prett prod
queue quiet quite rewri rust sampl secre seem simpl sql stack throw toggl witho workf актуа загру колон коман конфл
можно настр неско от ошибк перед попро поряд работ реали серви теста тут форс =-0.7 anyth at come confl crash csv
endpo faili give id load memor multi que recor remot repor restr start suppo trunc verif well бэкап валид вариа всем
где дат как ли нам обраб падае ревью случа событ состо списо схему то токен =-0.8 can clust could count d db depen die
from hard heade hmm how modul offli only out phase price promp prope refac refle rest resul strin targe test thi thing
think time tool trace two types wire бакет два между наиди пагин пакет помог табли функц что =-0.9 after colla for
live login next on reque since stora three what where а и к напиш поиск проде слома =-1 argum case check cover data
force libra overl paral progr publi read searc show state these too twice боево даваи локал план =-1.1 also api behav
compa de do hidde hook key optio proce uploa week все по посмо с это =-1.2 about and colum if intro revie throu write
=-1.3 all comma deplo did fail find handl reset servi work =-1.4 pagin user would прове =-1.5 histo valid we with
=-1.6 error every look t не =-1.7 befor imple why =-1.8 doe when =-2 doten produ
`;
